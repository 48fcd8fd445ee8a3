// A document as a model sees it: its distinct words, with their counts and their weights in each
// topic, laid out for the mixture kernels.
#pragma once

#include "simd/mixture_kernels.h"
#include "topic/model.h"

struct word_count {
    uint32_t word, count;
};

struct bag {
    struct mixture mixture;
    size_t words, tokens;
    // Each word's weights are scaled to a best of 1. This puts a log-likelihood right again.
    double log_scale;
    uint32_t impossible; // a word of weight 0 in every topic, or STRTAB_NONE
};

// The words must be distinct. With an impossible word the bag is good only for releasing.
void bag_init(struct bag *bag, const struct model *model, const struct word_count *words,
              size_t count);
void bag_release(struct bag *bag);

// The log-likelihood with the mixture's `shares` as the topics' probabilities, after `expect`.
double bag_log_likelihood(const struct bag *bag);

static inline float bag_count(const struct bag *bag, size_t word)
{
    return bag->mixture.counts[word / LANES].lane[word % LANES];
}

static inline float *bag_weight(const struct bag *bag, size_t word, size_t topic)
{
    return &bag->mixture.weights[word / LANES * bag->mixture.topics + topic].lane[word % LANES];
}

static inline float bag_mixed(const struct bag *bag, size_t word)
{
    return bag->mixture.mixed[word / LANES].lane[word % LANES];
}
