// Fits one linear model: the rows of a choice share its probability by the softmax of their scores.
#pragma once

#include "link/rank/weights.h"

// At least one of its rows is right.
struct choice {
    const struct feature_row *rows;
    size_t count;
    double weight;
};

// Moves the weights, within the model's bounds, to where the right rows are likeliest. A Gaussian
// prior around their present values holds them back, with a `stiffness` above 0. So a few choices
// change little, and a feature that is always 0 nothing.
void newton_fit(float *weights, enum model model, const struct choice *choices, size_t count,
                double stiffness, size_t threads);
