// What each feature weighs, in each of the linker's three linear models.
#pragma once

#include "base/number.h"
#include "link/rank/features.h"

enum model {
    MODEL_RANK,  // which of a reading's concepts is right, if one is
    MODEL_FOUND, // whether one is
    MODEL_LIST,  // whether a mention means its parts' concepts, and not one as a whole
    MODEL_COUNT
};

struct weights {
    float of[MODEL_COUNT][FEATURE_ROOM];
};

// What a linker has learnt from. Each level has built-in weights of its own.
enum learning {
    LEARNT_WORDS,   // the names' words
    LEARNT_VECTORS, // and vectors from the names
    LEARNT_KNOWN,   // and known mentions
    LEARNING_COUNT
};

struct weights built_in_weights(enum learning level);

// Where a fit must leave a weight. Most may just not change sign. The features that tell names
// apart must weigh something, though a corpus seldom shows the conflicts that they settle.
struct bounds {
    float least, most;
};

struct bounds feature_bounds(enum model model, enum feature feature);
const char *feature_name(enum feature feature);

// Writes feature⇥weight, with "found:" and "list:" before the features of those models.
void weights_write(const struct weights *weights, const char *path, struct score_format format);

static inline float weighted_sum(const float *weights, const float *features)
{
    float sums[FEATURE_LANES] = {0};
    for (size_t i = 0; i < FEATURE_ROOM; i += FEATURE_LANES)
        for (size_t lane = 0; lane < FEATURE_LANES; lane++)
            sums[lane] += weights[i + lane] * features[i + lane];
    return ((sums[0] + sums[4]) + (sums[1] + sums[5])) +
           ((sums[2] + sums[6]) + (sums[3] + sums[7]));
}
