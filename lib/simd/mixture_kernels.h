// Kernels for mean-field inference of one document's mixture of topics. Words and topics come in
// groups of one size whatever the CPU's vector width, and that fixes the order of every sum, so all
// paths give the same bits. Arrays start on a cache line and fill whole ones, as alloc_aligned's
// do.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

enum {
    LINE_FLOATS = 16,
    WORD_GROUP = 4,
    TOPIC_GROUP = 8
};

// Smaller weights count as 0 and smaller shares are raised to this, so no product is subnormal.
#define MIXTURE_LEAST 1e-18F

static inline size_t round_up(size_t count, size_t group)
{
    return (count + group - 1) / group * group;
}

// A document's distinct words, and what mean-field inference makes of them. Arrays over words are
// padded to whole groups with words of count 0, and arrays over topics with zeros.
struct mixture {
    size_t topics, words;
    size_t stride;   // the topics, padded
    float *counts;   // [word]
    float *weights;  // [word][stride]: p(word | topic) over the word's best
    float *shares;   // [topic]: the mixture, at any scale
    float *expected; // [topic]: the tokens that each topic explains
    float *mixed;    // [word]: the sum over topics of share times weight
};

struct mixture_kernels {
    // From `shares`, sets `mixed` and `expected`.
    void (*expect)(struct mixture *mixture);
    // The same in double precision, from other shares, which are padded with zeros. Each of `sums`
    // is a topic's expected tokens over its share.
    void (*expect_precisely)(const struct mixture *mixture, const double *shares, double *sums);
    // From `expected`, sets `shares` to exp(digamma(alpha + expected)), up to a factor.
    void (*dirichlet_shares)(struct mixture *mixture, const float *alpha);
    // The sum of factors[i] * log(values[i]), and that of log Gamma(values[i]). Values are above 0.
    double (*sum_logs)(const float *factors, const float *values, size_t count);
    double (*sum_log_gammas)(const double *values, size_t count);
};

SIMD_DISPATCH(mixture);
