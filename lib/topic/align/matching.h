// The one-to-one matching of rows with columns that has the greatest total weight.
#pragma once

#include "base/alloc.h"

#define UNMATCHED UINT32_MAX

// The columns with which one row has a weight above 0. Weights are whole numbers below 2^60, so
// that equal totals tie exactly.
struct edges {
    const uint32_t *columns;
    const int64_t *weights;
    size_t count;
};

// The matrix need not fit in memory: a row is asked for when it is needed, and lasts until the
// next.
struct weight_matrix {
    size_t rows, columns;
    struct edges (*row)(void *context, uint32_t row);
    void *context;
};

// Gives each row its column and their weight. Only rows that outnumber the columns stay UNMATCHED.
void best_matching(const struct weight_matrix *matrix, uint32_t *column_of_row, int64_t *weights);
