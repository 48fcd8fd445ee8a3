// A document as a model sees it: its distinct words, with their counts and their weights in each
// topic, laid out for the mixture kernels.
#pragma once

#include <stdatomic.h>

#include "simd/mixture_kernels.h"
#include "topic/model/model.h"

struct word_count {
    uint32_t word, count;
};

// Words' weights as the kernels want them, kept from one document to the next. Threads share it:
// whoever first needs a word fills a slot, and then publishes its number.
struct word_cache {
    const struct model *model;
    _Atomic uint32_t *slots; // [word]: its place here from 1, or 0
    atomic_size_t slots_taken;
    size_t slot_count;
    float *weights;     // [slot][stride]
    double *log_scales; // [slot]
};

void word_cache_init(struct word_cache *cache, const struct model *model);
void word_cache_release(struct word_cache *cache);

// Empty when zeroed. It may be filled again and again.
struct document_bag {
    struct mixture mixture;
    size_t tokens;
    // Each word's weights are scaled to a best of 1. This puts a log-likelihood right again.
    double log_scale;
    float *memory;
    size_t capacity;
    ARRAY(double) ratios; // [topic]: scratch
};

// The words must be distinct. Returns one of weight 0 in every topic, which spoils the bag, or else
// STRTAB_NONE.
uint32_t bag_load(struct document_bag *bag, struct word_cache *cache,
                  const struct word_count *words, size_t count);
void bag_release(struct document_bag *bag);

// The log-likelihood with the mixture's `shares` as the topics' probabilities, after `expect`.
double bag_log_likelihood(const struct document_bag *bag);

static inline float *bag_weights(const struct document_bag *bag, size_t word)
{
    return bag->mixture.weights + word * bag->mixture.stride;
}
