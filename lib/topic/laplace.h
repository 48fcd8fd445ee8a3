// A normal approximation to a document's posterior under a logistic normal prior, and the gap
// between the two, for a group of particles at a time. A particle is a point x at which the
// approximation is the standard normal; the mixture's coordinates there are centre + spread * x.
#pragma once

#include "topic/bag.h"

struct laplace {
    const struct bag *bag;
    const struct prior *prior;
    double *centre;            // [topic]
    float *spread, *precision; // [dimension][dimension]; the precision is the prior's
    double constant;           // the part of the gap that is the same everywhere
    struct lane_floats *offset, *pull, *shares, *slope; // [topic]: scratch
};

struct laplace_points {
    struct lane_floats *x, *gradient; // [dimension]; the gradient is the gap's
    double gap[LANES];                // log p(words, x) less the approximation's log-density
};

void laplace_init(struct laplace *laplace, struct bag *bag, const struct prior *prior);
void laplace_release(struct laplace *laplace);

// Sets the gradient from `x`, and the gap too if asked, which takes much longer.
void laplace_evaluate(struct laplace *laplace, struct laplace_points *points, bool with_gap);
