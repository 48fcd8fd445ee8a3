#include "link/candidates.h"

void candidate_add(struct buf *out, struct span mention, size_t rank, double score,
                   struct span ids_and_name, struct score_format format)
{
    buf_add(out, mention);
    buf_add_count(out, rank);
    buf_add_char(out, '\t');
    buf_add_score(out, score, format);
    buf_add_char(out, '\t');
    buf_add_field(out, ids_and_name, '\n');
}

void candidate_add_none(struct buf *out, struct span mention)
{
    buf_add(out, mention);
    buf_add(out, SPAN("0\t\t\t\n"));
}

void candidate_add_header(struct buf *out, struct span mention)
{
    buf_add(out, mention);
    buf_add(out, SPAN("rank\tscore\tids\tname\n"));
}

void candidate_parse(const struct record *record, struct candidate *candidate)
{
    struct span field[CANDIDATE_FIELDS];
    if (record->fields <= CANDIDATE_FIELDS)
        fail_at(record->at, "expected candidates (a mention's fields, rank, score, ids and name), "
                            "as cand-cos writes them");
    candidate->mention = record_tail(record, CANDIDATE_FIELDS, field);
    if (!parse_count(field[0], &candidate->rank))
        fail_at(record->at, "expected candidates, but the rank is %s%s", quoted(field[0]).text,
                span_equal_nocase(field[0], SPAN("rank")) ? "; for a header, give -H" : "");
    candidate->score = field[1];
    candidate->ids = field[2];
    candidate->name = field[3];
}
