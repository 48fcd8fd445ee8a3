// The words and pairs that a set of topics asks for, laid out for counting.
#pragma once

#include "simd/window_kernels.h"
#include "topic/count/counts.h"
#include "topic/words/topics.h"

struct pair_plan {
    struct count_keys keys;
    uint32_t *key_of_word;   // by word of the topic set: its number in `keys`
    struct pair_lists lists; // of words by their numbers in the topic set
    uint32_t *listed_at;     // by pair of `keys`: its place in `lists`
};

void pair_plan_build(struct pair_plan *plan, const struct topic_set *topics);
void pair_plan_release(struct pair_plan *plan);
