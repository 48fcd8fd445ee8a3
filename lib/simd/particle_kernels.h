// Kernels for groups of LANES particles, whatever the CPU's vector width. A lane never meets
// another, so all paths give the same bits. Arrays of lanes come from alloc_aligned.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

enum {
    LANES = 16
};

// One value for each of a group of particles.
struct lane_floats {
    _Alignas(64) float lane[LANES];
};
struct lane_ints {
    _Alignas(64) int32_t lane[LANES];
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

struct particle_kernels {
    // Redraws every token's topic in every particle, leaving the posterior unchanged.
    void (*gibbs_sweep)(struct gibbs_chains *chains, uint64_t seed);
    // out += matrix * in, for each particle.
    void (*multiply_add)(struct matrix_view matrix, const struct lane_floats *in,
                         struct lane_floats *out);
};

SIMD_DISPATCH(particle);
