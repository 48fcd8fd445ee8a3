#include "topic/model/lead.h"

#include <float.h>

// Stores the weights after the lead's, and tells whether floats held them all.
static bool try_floats(struct lead *lead, const char *doubles, size_t count)
{
    if (lead->len + count > lead->capacity)
        lead->weights =
            alloc_grow(lead->weights, &lead->capacity, lead->len + count, sizeof(float));
    float *floats = (float *)lead->weights + lead->len;
    for (size_t i = 0; i < count; i++) {
        double weight;
        memcpy(&weight, doubles + i * sizeof weight, sizeof weight);
        if (weight > FLT_MAX || (floats[i] = (float)weight) != weight)
            return false;
    }
    return true;
}

static void widen(struct lead *lead)
{
    double *doubles = alloc_resize(NULL, lead->capacity, sizeof *doubles);
    for (size_t word = 0; word < lead->len; word++)
        doubles[word] = lead_weight(lead, word);
    free(lead->weights);
    lead->weights = doubles;
    lead->is_wide = true;
}

void lead_append(struct lead *lead, const char *doubles, size_t count)
{
    if (!lead->is_wide && !try_floats(lead, doubles, count))
        widen(lead);
    if (lead->is_wide) {
        if (lead->len + count > lead->capacity)
            lead->weights =
                alloc_grow(lead->weights, &lead->capacity, lead->len + count, sizeof(double));
        memcpy((double *)lead->weights + lead->len, doubles, count * sizeof(double));
    }
    lead->len += count;
}
