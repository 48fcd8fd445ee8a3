#include "topic/search/hits.h"

#include "io/ranked.h"

void hit_row_add(struct buf *out, struct span topic, size_t rank, double score, struct span title,
                 struct score_format format)
{
    buf_add_field(out, topic, '\t');
    ranked_add(out, rank, score, title, format);
}

void hit_row_add_none(struct buf *out, struct span topic)
{
    buf_add(out, topic);
    buf_add(out, SPAN("\t0\t\t\n"));
}

void hit_header_add(struct buf *out, struct span topic)
{
    buf_add(out, topic);
    buf_add(out, SPAN("\trank\tscore\ttitle\n"));
}

static struct hit_row split_row(const struct record *record, struct span *rank)
{
    struct span field[1 + HIT_FIELDS];
    if (record->fields <= HIT_FIELDS)
        fail_at(record->at, "expected hits (a topic's fields, rank, score and title), as "
                            "doc-search writes them");
    struct span labels = record_tail(record, 1 + HIT_FIELDS, field);
    *rank = field[1];
    return (struct hit_row){.labels = labels, .words = field[0], .title = field[3]};
}

struct hit_row hit_row_parse(const struct record *record)
{
    struct span rank;
    struct hit_row row = split_row(record, &rank);
    row.rank = ranked_parse(record->at, "hits", rank, row.title);
    return row;
}

struct hit_row hit_header_parse(const struct record *record)
{
    struct span rank;
    struct hit_row row = split_row(record, &rank);
    ranked_check_header(record->at, rank);
    return row;
}
