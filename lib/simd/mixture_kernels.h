// Kernels for the mixture of topics in one document. Arrays come in blocks of LANES values whatever
// the CPU's vector width, and that layout fixes the order of every sum, so all paths give the same
// bits. Blocks must come from alloc_aligned.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

enum {
    LANES = 16,
    WORD_GROUP = 4,
    TOPIC_GROUP = 8
};

// Smaller weights count as 0 and smaller shares are raised to this, so no product is subnormal.
#define MIXTURE_LEAST 1e-18F

// One value for each of a group of particles.
struct lane_floats {
    _Alignas(64) float lane[LANES];
};
struct lane_ints {
    _Alignas(64) int32_t lane[LANES];
};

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

struct gibbs_choice {
    int32_t topic;
    float weight;
};

// A word's topics as the sampler sees them: a few likely ones, which it always weighs, and the
// rest, from which it draws one candidate at a time in proportion to weight times guide.
struct gibbs_word {
    const struct gibbs_choice *likely;
    const float *rest; // [topic]: running sum of weight times guide, without the likely topics
    size_t likely_count;
    size_t tokens;
};

// A group of particles, each an assignment of every token to a topic.
struct gibbs_chains {
    size_t topics, word_count;
    struct gibbs_word *words;
    float *inverse_guide;         // [topic]
    float *prior;                 // [topic]: the Dirichlet prior to sample under
    struct lane_ints *assigned;   // [token], word by word
    struct lane_ints *counts;     // [topic]
    struct lane_ints *candidates; // [token]: a lane for each sweep, not each particle
    size_t sweeps;                // so far
    struct lane_floats *sums;     // [topic]: scratch
};

// With steps, a matrix and its transpose are views of the same floats.
struct matrix_view {
    const float *values;
    size_t rows, row_step;
    size_t columns, column_step;
};

struct mixture_kernels {
    // From `shares`, sets `mixed` and `expected`.
    void (*expect)(struct mixture *mixture);
    // From `expected`, sets `shares` to exp(digamma(alpha + expected)), up to a factor.
    void (*dirichlet_shares)(struct mixture *mixture, const float *alpha);
    // The sum of factors[i] * log(values[i]), and that of log Gamma(values[i]). Values are above 0.
    // Both may read to the end of a block.
    double (*sum_logs)(const float *factors, const float *values, size_t count);
    double (*sum_log_gammas)(const double *values, size_t count);
    // Redraws every token's topic in every particle, leaving the posterior unchanged.
    void (*gibbs_sweep)(struct gibbs_chains *chains, uint64_t seed);
    // out += matrix * in, for each particle.
    void (*multiply_add)(struct matrix_view matrix, const struct lane_floats *in,
                         struct lane_floats *out);
};

SIMD_DISPATCH(mixture);
