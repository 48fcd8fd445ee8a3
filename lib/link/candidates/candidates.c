#include "link/candidates/candidates.h"

bool candidate_parse(const struct record *record, struct span likely_mention,
                     struct candidate *candidate)
{
    if (record->fields <= CANDIDATE_FIELDS)
        fail_at(record->at, "expected candidates (a mention's fields, rank, score, ids and name), "
                            "as cand-cos writes them");
    // Rows have equal numbers of fields, so three of them follow the mention's.
    bool same = likely_mention.len && span_starts_with(record->labels, likely_mention);
    struct span field[CANDIDATE_FIELDS];
    candidate->mention = same ? (struct span){record->line.data, likely_mention.len}
                              : record_tail(record, CANDIDATE_FIELDS, field);
    struct span rest = span_skip(record->labels, candidate->mention.len), rank = SPAN("");
    span_split(&rest, '\t', &rank);
    span_split(&rest, '\t', &candidate->score);
    candidate->ids = (struct span){rest.data, rest.len - 1};
    candidate->name = record->text;
    candidate->rank = ranked_parse(record->at, "candidates", rank, candidate->ids);
    return same;
}

double candidate_score(const struct candidate *candidate, struct place at)
{
    double score;
    if (!parse_real(candidate->score, &score))
        fail_at(at, "the score %s is not a number", quoted(candidate->score).text);
    return score;
}

void candidate_check_order(struct place at, uint64_t rank, uint64_t previous_rank,
                           bool same_mention)
{
    if (rank > 1 && (!same_mention || rank != previous_rank + 1))
        fail_at(
            at,
            "rank %ju does not follow rank %ju of the same mention; were rows sorted or removed?",
            (uintmax_t)rank, (uintmax_t)rank - 1);
}
