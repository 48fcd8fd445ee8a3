// The top-k: keeps the best hits offered. Higher scores win, then lower ids. No NaN.
#pragma once

#include "base/alloc.h"

#define TOPK_ALL SIZE_MAX

struct hit {
    double score;
    uint64_t id;
};

// Zero it, then call topk_start for each search. Memory follows the hits kept, not k.
struct topk {
    size_t k;
    double floor; // no lower score can enter; a search may prune by it
    ARRAY(struct hit) hits;
    ARRAY(struct hit) spare;
    ARRAY(uint32_t) buckets;
};

// Empties it, to keep up to k hits that score at least `min`.
void topk_start(struct topk *top, size_t k, double min);
void topk_insert(struct topk *top, struct hit hit);
// Puts `hits` best first. Start again before offering more.
void topk_sort(struct topk *top);
void topk_release(struct topk *top);

static inline void topk_offer(struct topk *top, double score, uint64_t id)
{
    if (score >= top->floor)
        topk_insert(top, (struct hit){score, id});
}
