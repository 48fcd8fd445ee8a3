// A topic's weights for the model's first words. They are held as floats for as long as that loses
// nothing, which is how most trainers keep them. Empty when zeroed.
#pragma once

#include "base/weight.h"

struct lead {
    void *weights;
    size_t len, capacity;
    bool is_wide; // doubles
};

// Adds `count` doubles, which need not be aligned.
void lead_append(struct lead *lead, const char *doubles, size_t count);

static inline double lead_weight(const struct lead *lead, size_t word)
{
    return lead->is_wide ? ((const double *)lead->weights)[word]
                         : ((const float *)lead->weights)[word];
}
