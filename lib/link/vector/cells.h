// Clusters of coded vectors, so that a search of very many need look at only a few clusters.
#pragma once

#include "base/topk.h"
#include "io/packed.h"
#include "simd/learn_kernels.h"

// A run of vectors.
struct cell {
    uint32_t first, count;
};

struct cells {
    struct cell *items;
    size_t len, capacity;
};

// Splits the cells until none has more than `most` vectors. It reorders the vectors within each,
// and their `ids` with them, so that like ones lie together.
void cells_split(struct cells *cells, size_t most, struct learnt_vector *vectors, uint32_t *ids,
                 size_t threads);
void cell_mean(struct learnt_vector *mean, const struct learnt_vector *vectors, struct cell cell);

// Offers the cosines with a run of a section's vectors, by their positions or by the ids of those.
void cells_offer(const struct section *part, struct cell run, const struct section *ids,
                 const struct learnt_vector *vector, struct topk *best);

// Codes the direction of a row, as if it had a further dimension whose value's square is `unseen`.
// Returns the scale at which the codes add up to the row.
float code_direction(struct learnt_vector *coded, const struct row *row, float unseen);
