// A linear ranker: a row's score is its features times the weights, and the rows of one example
// share its probability by the softmax of their scores.
#pragma once

#include "base/alloc.h"

enum {
    RANKER_FEATURES = 25
};

struct ranker_row {
    float features[RANKER_FEATURES];
    uint32_t label; // the caller's
    bool right;
};

// At least one of its rows is right.
struct ranker_example {
    struct ranker_row *rows;
    size_t count;
    double weight;
};

// Writes each row's probability.
void ranker_probabilities(const double *weights, const struct ranker_row *rows, size_t count,
                          double *probabilities);

// Moves the weights to where the right rows are likeliest, held back by a Gaussian prior around
// their present values,
// with a `stiffness` above 0 for each. So a few examples change little, and a feature that is
// always 0 nothing.
void ranker_fit(double *weights, const struct ranker_example *examples, size_t count,
                const double *stiffness);
