// The loss that vectors are trained on. In a batch of pairs of texts, each text should pick its own
// partner from all the texts of the other side, by a softmax of their cosines.
#pragma once

#include "base/random.h"
#include "simd/learn_kernels.h"

enum {
    BATCH_PAIRS_MOST = 512
};

// Scratch memory; one for each thread.
struct contrast *contrast_new(void);
void contrast_free(struct contrast *contrast);

// `sums` has the unnormalised vectors of one side of the pairs, then those of the other. Each is
// replaced by the loss's gradient. Pairs of one concept are no rivals. `pairs` is a multiple of
// SCORE_UNIT.
void contrast_gradients(struct contrast *contrast, struct row *sums, const uint32_t *concepts,
                        size_t pairs, struct random random);
