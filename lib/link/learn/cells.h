// Clusters of coded vectors, so that a search of very many need look at only a few clusters.
#pragma once

#include "base/alloc.h"
#include "simd/learn_kernels.h"

enum {
    SEARCHED_WHOLE_MOST = 1 << 15, // so many vectors are one cell
    CELL_MOST = 512                // otherwise
};

struct cell {
    uint32_t first, count;
};

struct cells {
    struct cell *items;
    size_t len, capacity;
};

// Reorders the vectors so that each cell's are together, and writes where each came from. There is
// always a cell.
struct cells cells_find(struct learnt_vector *vectors, uint32_t *origins, size_t count,
                        size_t threads);
void cell_mean(struct learnt_vector *mean, const struct learnt_vector *vectors, struct cell cell);

// Codes the direction of a row, as if it had a further dimension whose value's square is `unseen`.
// Returns the scale at which the codes add up to the row.
float code_direction(struct learnt_vector *coded, const struct row *row, float unseen);
