// Kernels for searching dense vectors: a filter on 8-bit codes, and dot products in float.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

// Codes come in steps of 4 dimensions. A block holds a step of each of its 16 names side by side,
// then their next step, with CODE_BIAS added to every code.
//
// Without VNNI, products are summed in 16 bits through a run of steps: one sum for the first two
// dimensions of each step, another for the last two. Such a half of a run must be no longer than
// HALF_RUN_LENGTH_MOST, whose square fits; and a pair's magnitudes must add up to no more than
// PAIR_SUM_MOST, or its products with biased codes could saturate.
enum {
    DIMS_MOST = 16384,
    STEP_DIMS = 4,
    RUN_STEPS = 16,
    STAGE_DIMS = RUN_STEPS * STEP_DIMS,
    BLOCK_NAMES = 16,
    BLOCK_STEP_BYTES = BLOCK_NAMES * STEP_DIMS,
    CODE_BIAS = 128,
    HALF_RUN_LENGTH_MOST = 181,
    PAIR_SUM_MOST = 128,
    ROW_UNIT = 16, // a row of floats is padded with zeros to a multiple of this
    DENSE_QUERIES_MOST = 512
};

// A name passes if its codes' dot product with query q's is at least
// bar[q] * scale - length[q] * error, with the scale and error of its block.
//
// With tails, each run is a stage. A tail is the length of the codes that follow a stage, rounded
// up. The rest of a dot product is at most the product of two tails, and a query leaves the block
// at the first stage after which no name could pass even so.
struct coded_queries {
    size_t count, steps;
    int32_t *words;  // DENSE_QUERIES_MOST * query_words(steps), in an order of the kernel's own
    uint32_t *tails; // for each run, those of DENSE_QUERIES_MOST queries
    float bar[DENSE_QUERIES_MOST], length[DENSE_QUERIES_MOST];
};

static inline size_t code_runs(size_t steps)
{
    return (steps + RUN_STEPS - 1) / RUN_STEPS;
}

static inline size_t query_words(size_t steps)
{
    return code_runs(steps) * (RUN_STEPS + 1);
}

struct coded_block {
    const uint8_t *codes;
    const uint32_t *tails; // for each run, those of the names; or NULL
    float scale, error;
};

// The shape of a product of matrices: rows by inner, times inner by columns. The second may be
// part of a wider one, whose rows are `stride` apart. `columns` is a multiple of ROW_UNIT.
struct product {
    size_t rows, inner, columns, stride;
};

// A query, and a name by its place in the block.
struct dense_pair {
    uint16_t query, name;
};

struct dense_kernels {
    void (*set_query)(struct coded_queries *queries, size_t query, const int8_t *codes);
    // Lists the pairs that pass, and may list a few that narrowly fail. Returns their number.
    // `pairs` holds one more than the block has.
    size_t (*filter)(const struct coded_queries *queries, const struct coded_block *block,
                     struct dense_pair *pairs);
    // The whole dot products of one query's codes with those of a block's names.
    void (*code_dots)(const struct coded_queries *queries, size_t query, const uint8_t *codes,
                      int32_t dots[BLOCK_NAMES]);
    void (*multiply)(const float *left, const float *right, struct product shape, float *out);
    // Rows have `width` floats. The order of summation is the same on every path.
    void (*dots)(const float *queries, const float *names, size_t width,
                 const struct dense_pair *pairs, size_t count, float *dots);
};

SIMD_DISPATCH(dense);
