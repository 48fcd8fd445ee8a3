// Gradient descent on the features' vectors, by Adagrad. A step takes several batches of pairs, all
// from the same vectors, and each sum is made by one thread in a fixed order.
#pragma once

#include "link/learn/feature_table.h"

// Two texts of one concept, which may be the same text.
struct text_pair {
    uint32_t first, second, concept;
};

// What to learn from.
struct practice {
    size_t pairs; // to draw in all
    size_t steps_least;
    struct text_pair (*draw)(void *context, struct random *random);
    void *context;
    const char *unit; // for showing progress
};

void descend(struct feature_table *table, const struct practice *practice);
