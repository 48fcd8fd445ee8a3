#include "topic/heldout/bag.h"

#include <math.h>

// The words met first, which fill it, are mostly the frequent ones.
enum {
    CACHED_WEIGHTS_MOST = 4 << 20
};

void word_cache_init(struct word_cache *cache, const struct model *model)
{
    *cache = (struct word_cache){.model = model,
                                 .slots = NEW_ARRAY(uint32_t, model->words.count),
                                 .ratios = NEW_ARRAY(double, model->topics.count)};
}

void word_cache_release(struct word_cache *cache)
{
    free(cache->slots);
    free(cache->weights.items);
    free(cache->log_scales.items);
    free(cache->ratios);
}

// Writes the word's weights, and returns the logarithm of their scale.
static double fetch_weights(struct word_cache *cache, uint32_t word, float *weights, size_t stride)
{
    if (cache->slots[word]) {
        size_t slot = cache->slots[word] - 1;
        memcpy(weights, cache->weights.items + slot * stride, stride * sizeof *weights);
        return cache->log_scales.items[slot];
    }
    size_t topics = cache->model->topics.count;
    double log_scale = model_word_ratios(cache->model, word, cache->ratios);
    for (size_t k = 0; k < stride; k++)
        weights[k] = k < topics && cache->ratios[k] >= MIXTURE_LEAST ? (float)cache->ratios[k] : 0;
    if (cache->weights.len + stride <= CACHED_WEIGHTS_MOST) {
        ARRAY_RESERVE(cache->weights, cache->weights.len + stride);
        memcpy(cache->weights.items + cache->weights.len, weights, stride * sizeof *weights);
        cache->weights.len += stride;
        ARRAY_PUSH(cache->log_scales, log_scale);
        cache->slots[word] = (uint32_t)cache->log_scales.len;
    }
    return log_scale;
}

// All but the weights start as zeros.
static void lay_out(struct bag *bag, size_t topics, size_t words)
{
    size_t stride = round_up(topics, TOPIC_GROUP);
    size_t per_topic = round_up(topics, LINE_FLOATS), per_word = round_up(words, LINE_FLOATS);
    size_t vectors = 2 * (per_topic + per_word), needed = vectors + per_word * stride;
    if (needed > bag->capacity) {
        free(bag->memory);
        bag->memory = alloc_aligned(needed, sizeof *bag->memory);
        bag->capacity = needed;
    }
    memset(bag->memory, 0, vectors * sizeof *bag->memory);
    bag->mixture = (struct mixture){.topics = topics,
                                    .words = words,
                                    .stride = stride,
                                    .shares = bag->memory,
                                    .expected = bag->memory + per_topic,
                                    .counts = bag->memory + 2 * per_topic,
                                    .mixed = bag->memory + 2 * per_topic + per_word,
                                    .weights = bag->memory + vectors};
}

uint32_t bag_load(struct bag *bag, struct word_cache *cache, const struct word_count *words,
                  size_t count)
{
    lay_out(bag, cache->model->topics.count, count);
    size_t stride = bag->mixture.stride;
    bag->tokens = 0;
    bag->log_scale = 0;
    for (size_t w = 0; w < count; w++) {
        double log_scale = fetch_weights(cache, words[w].word, bag_weights(bag, w), stride);
        if (isinf(log_scale))
            return words[w].word;
        bag->mixture.counts[w] = (float)words[w].count;
        bag->tokens += words[w].count;
        bag->log_scale += log_scale * words[w].count;
    }
    for (size_t w = count; w % WORD_GROUP; w++)
        memcpy(bag_weights(bag, w), bag_weights(bag, 0), stride * sizeof(float));
    return STRTAB_NONE;
}

void bag_release(struct bag *bag)
{
    free(bag->memory);
}

double bag_log_likelihood(const struct bag *bag)
{
    const struct mixture *mixture = &bag->mixture;
    return bag->log_scale +
           mixture_kernels()->sum_logs(mixture->counts, mixture->mixed, mixture->words);
}
