// Reads mentions with offsets, or candidates for them, a row at a time.
#pragma once

#include "link/candidates/candidates.h"

struct span_rows {
    struct reader *reader;
    bool are_candidates, have_ids;
    size_t document_field, start_field, end_field, type_field, ids_field; // from 0
    uint64_t last_rank;
    struct buf last_mention;
};

struct span_row {
    struct place at;
    struct span document;
    uint64_t start, end;
    // A mention's gold field. Of a candidate, its ids if it is an answer, or else nothing.
    struct span ids;
    struct span text, type;     // unless named, the type is the field between the end and the ids
    struct candidate candidate; // zeroed for a plain mention
};

// The first candidate is, and any other from a score of 0.5 on, as the parts of a composite are.
bool candidate_is_answer(const struct candidate *candidate, struct place at);

// The first row tells the form. `gold_field` may be NULL.
void span_rows_open(struct span_rows *rows, struct stream stream, const char *gold_field);
bool span_rows_next(struct span_rows *rows, struct span_row *row);
void span_rows_close(struct span_rows *rows);
