// A normal approximation to a document's posterior under a logistic normal prior, and the gap
// between the two, for a group of particles at a time. A particle is a point x at which the
// approximation is the standard normal; the mixture's coordinates there are centre + spread * x.
#pragma once

#include "simd/particle_kernels.h"
#include "topic/heldout/bag.h"

struct laplace {
    const struct document_bag *bag;
    const struct prior *prior;
    double *centre; // [topic]
    float *spread;  // [dimension][dimension]
    // The prior is the standard normal at prior_centre + prior_spread * x. Floats would lose too
    // much on the way through a precision that is near singular.
    float *prior_centre, *prior_spread;
    double constant; // the part of the gap that is the same everywhere
    struct lane_floats *offset, *prior_x, *shares, *slope; // [topic]: scratch
};

struct laplace_points {
    struct lane_floats *x, *gradient; // [dimension]; the gradient is the gap's
    double gap[LANES];                // log p(words, x) less the approximation's log-density
};

void laplace_init(struct laplace *laplace, struct document_bag *bag, const struct prior *prior);
void laplace_release(struct laplace *laplace);

// Sets the gradient from `x`, and the gap too if asked, which takes much longer.
void laplace_evaluate(struct laplace *laplace, struct laplace_points *points, bool with_gap);
