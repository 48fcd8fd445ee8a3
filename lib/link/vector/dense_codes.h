// Unit vectors in float, and their 8-bit codes.
//
// Let X = s x - e and Q = t q - f be the codes of unit vectors x and q, at scales s and t, with
// rounding errors e and f. Then s t (x . q) = X . Q + e . Q + s (x . f), so by Cauchy-Schwarz
//
//     x . q >= T   only if   X . Q >= s (t T - |f|) - |e| |Q|.
//
// That is the filter's test. It holds too with a larger |e|, such as the largest of a block.
#pragma once

#include "simd/dense_kernels.h"

// Taken off T. It covers all the rounding in float, of the score and of the bound's own terms,
// which stays under 2^-11 up to DIMS_MOST.
#define FLOAT_MARGIN 0x1p-10F

static inline size_t row_width(size_t dims)
{
    return (dims + ROW_UNIT - 1) / ROW_UNIT * ROW_UNIT;
}

static inline size_t code_steps(size_t dims)
{
    return (dims + STEP_DIMS - 1) / STEP_DIMS;
}

// Writes the direction of a finite vector as a padded row. Returns the inverse of the row's length
// as the kernels compute it, so that equal rows score exactly 1; or 0 for a vector of zeros.
double unit_row(const double *vector, size_t dims, float *row);

// The largest scale at which a unit row's codes keep to the kernels' limits.
float code_scale(const float *row, size_t steps);

struct code_lengths {
    float codes, error;
};

// Where a row's codes go: each step's `stride` bytes after those of the last, with `bias` added;
// and each run's tail `tail_stride` places after the last, if there are `tails`.
struct code_target {
    void *codes;
    size_t stride;
    int bias;
    uint32_t *tails;
    size_t tail_stride;
};

struct code_lengths code_row(const float *row, size_t steps, float scale, struct code_target to);
