// The rows of hits and of candidates: a query's fields⇥rank⇥score⇥what was found.
#pragma once

#include "base/number.h"
#include "io/record.h"

// In all three, `query` is the query's fields, with a tab after each.
static inline void ranked_add_row(struct buf *out, struct span query, size_t rank, double score,
                                  struct span found, struct score_format format)
{
    buf_add(out, query);
    buf_add_count(out, rank);
    buf_add_char(out, '\t');
    buf_add_score(out, score, format);
    buf_add_char(out, '\t');
    buf_add_field(out, found, '\n');
}

// `columns` names the fields of what is found, split by tabs: "title", or "ids\tname".
void ranked_add_header(struct buf *out, struct span query, const char *columns);
// The row of rank 0, for a query that found nothing.
void ranked_add_none(struct buf *out, struct span query, const char *columns);

// `stream` names the rows in messages. Rank 0 is for a row in which nothing was `found`.
uint64_t ranked_parse(struct place at, const char *stream, struct span rank, struct span found);
