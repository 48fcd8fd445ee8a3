// One line of a model, as trainers, R and spreadsheets write it.
#pragma once

#include "io/record.h"

struct model_line {
    struct span topic;
    struct span word;      // empty on a parameter's line
    struct span parameter; // such as "alpha 0.1"
    double weight;
};

// Whether a model with this first line has its strings in double quotes.
bool model_line_is_quoted(const struct record *first);
// False for a header. `line` borrows from the record and from `scratch`.
bool model_line_parse(const struct record *record, bool is_quoted, struct buf *scratch,
                      struct model_line *line);
double model_weight(struct span text, struct place at);
