// A document's log-likelihood by sequential Monte Carlo (Del Moral, Doucet and Jasra 2006).
//
// Particles start from an approximation that has seen the whole document and whose normaliser is
// known. Stage by stage it is turned into the posterior: the particles are weighted, resampled when
// the weights grow uneven, and moved. The product of the mean weights is an unbiased estimate of
// the likelihood. Groups of LANES particles run apart, and their spread gives the standard error.
#pragma once

#include "base/random.h"
#include "simd/particle_kernels.h"
#include "topic/heldout/bag.h"

struct estimate {
    double loglik;
    double variance;
};

// The particles are rounded up to whole groups, and to at least two.
struct estimate particle_dirichlet(struct document_bag *bag, const struct prior *prior,
                                   size_t particles, struct random *random);
struct estimate particle_logistic(struct document_bag *bag, const struct prior *prior,
                                  size_t particles, struct random *random);

// What a kind of prior supplies. Stage 0 is the approximation, and stage `stages` the posterior.
struct particle_path {
    void *state;
    size_t stages;
    double log_normaliser; // of stage 0
    // Draws a new group from stage 0.
    void (*start)(void *state, struct random *random);
    // Adds the logarithm of each particle's density at `stage` over that at the stage before.
    void (*weigh)(void *state, size_t stage, double log_weights[LANES]);
    // Moves the particles, leaving the distribution of `stage` unchanged.
    void (*move)(void *state, size_t stage, struct random *random);
    void (*copy)(void *state, size_t to, size_t from);
};

struct estimate particle_follow(const struct particle_path *path, size_t particles,
                                struct random *random);
