// What hits and candidates share: a query's fields⇥rank⇥score⇥what was found.
#pragma once

#include "base/number.h"
#include "io/record.h"

// Adds the part of a row that follows the query's fields.
static inline void ranked_add(struct buf *out, size_t rank, double score, struct span found,
                              struct score_format format)
{
    buf_add_count(out, rank);
    buf_add_char(out, '\t');
    buf_add_score(out, score, format);
    buf_add_char(out, '\t');
    buf_add_field(out, found, '\n');
}

// `stream` names the rows in messages. Rank 0 is for a row in which nothing was `found`.
uint64_t ranked_parse(struct place at, const char *stream, struct span rank, struct span found);
// Fails if what should be the name of the ranks is a rank.
void ranked_check_header(struct place at, struct span rank);
