// Kernels for learnt vectors, which all have LEARNT_DIMS dimensions. A row is such a vector in
// floats, on a cache line. Every path gives the same bits.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

// A unit vector's codes are its values times UNIT_CODE, rounded, and cut off at CODE_MOST. With
// those limits no product saturates and a whole dot product fits in 16 bits.
enum {
    LEARNT_DIMS = 192,
    UNIT_CODE = 174,
    CODE_MOST = 63,
    SCORE_UNIT = 16 // a line of scores is a multiple of this long
};

struct row {
    float values[LEARNT_DIMS];
};

// A direction, in 8 bits for each dimension. Cosines are good to about 0.003.
struct learnt_vector {
    uint8_t codes[LEARNT_DIMS]; // each with 128 added
};

// The softmax's terms for one text against a line of others. See `heavy_terms`.
struct term_line {
    const float *terms;
    float inverse_sum;         // of this line's terms
    const float *inverse_sums; // of each column's
    const float *bars;
    size_t count;
};

struct learn_kernels {
    // Sums the chosen rows in order, each times its weight if there are weights.
    void (*sum)(struct row *sum, const struct row *rows, const uint32_t *chosen,
                const float *weights, size_t count);
    float (*dot)(const struct row *a, const struct row *b);
    // row = keep * row + weight * other
    void (*blend)(struct row *row, float keep, const struct row *other, float weight);
    // Codes the row times `scale`, and back: adds the codes times `scale` to a row.
    void (*code)(struct learnt_vector *coded, const struct row *row, float scale);
    void (*add_coded)(struct row *row, const struct learnt_vector *coded, float scale);
    void (*cosines)(const struct learnt_vector *one, const struct learnt_vector *others,
                    size_t count, float *cosines);
    // Lists the positions of the values that are above the bar, and returns their number.
    size_t (*above)(const float *values, size_t count, float bar, uint32_t *positions);
    // Turns each cosine into exp(sharpness * (cosine - 1)), or into 0 if its column's label is
    // `label`. Adds each to its column's sum, and returns their own sum.
    float (*exponentiate)(float *cosines, size_t count, float sharpness, const uint32_t *labels,
                          uint32_t label, float *column_sums);
    // Lists the columns where the term's shares of its line and of its column, together, are above
    // the bar. Returns their number.
    size_t (*heavy_terms)(const struct term_line *line, uint32_t *columns);
};

SIMD_DISPATCH(learn);
