#include "topic/search/hits.h"

#include "input/ranked.h"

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
    return split_row(record, &rank);
}
