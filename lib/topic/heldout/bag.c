#include "topic/heldout/bag.h"

#include <math.h>

#include "base/pages.h"

// The cache holds this many weights, or as many as the model has rows. The words met first, which
// fill it, are mostly the frequent ones.
enum {
    CACHED_WEIGHTS_LEAST = 16 << 20
};

static size_t stride_of(const struct model *model)
{
    return round_up(model->topics.count, TOPIC_GROUP);
}

void word_cache_init(struct word_cache *cache, const struct model *model)
{
    size_t stride = stride_of(model);
    size_t slots = MIN(model->words.count, MAX(CACHED_WEIGHTS_LEAST, model->rows) / stride);
    *cache = (struct word_cache){.model = model,
                                 .slots = NEW_ARRAY(_Atomic uint32_t, model->words.count),
                                 .slot_count = slots,
                                 .weights = pages_new(slots * stride * sizeof(float)),
                                 .log_scales = NEW_ARRAY(double, slots)};
}

void word_cache_release(struct word_cache *cache)
{
    free((void *)cache->slots);
    pages_free(cache->weights, cache->slot_count * stride_of(cache->model) * sizeof(float));
    free(cache->log_scales);
}

// Writes the word's weights, and returns the logarithm of their scale.
static double fetch_weights(struct word_cache *cache, uint32_t word, double *ratios, float *weights)
{
    size_t topics = cache->model->topics.count, stride = stride_of(cache->model);
    size_t slot = atomic_load_explicit(&cache->slots[word], memory_order_acquire);
    if (slot--) {
        memcpy(weights, cache->weights + slot * stride, stride * sizeof *weights);
        return cache->log_scales[slot];
    }
    double log_scale = model_word_ratios(cache->model, word, ratios);
    for (size_t k = 0; k < stride; k++)
        weights[k] = k < topics && ratios[k] >= MIXTURE_LEAST ? (float)ratios[k] : 0;
    if ((slot = cache->slots_taken++) < cache->slot_count) {
        memcpy(cache->weights + slot * stride, weights, stride * sizeof *weights);
        cache->log_scales[slot] = log_scale;
        atomic_store_explicit(&cache->slots[word], (uint32_t)slot + 1, memory_order_release);
    }
    return log_scale;
}

// All but the weights start as zeros.
static void lay_out(struct document_bag *bag, size_t topics, size_t words)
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

uint32_t bag_load(struct document_bag *bag, struct word_cache *cache,
                  const struct word_count *words, size_t count)
{
    lay_out(bag, cache->model->topics.count, count);
    size_t stride = bag->mixture.stride;
    ARRAY_RESERVE(bag->ratios, stride);
    bag->tokens = 0;
    bag->log_scale = 0;
    for (size_t w = 0; w < count; w++) {
        double log_scale =
            fetch_weights(cache, words[w].word, bag->ratios.items, bag_weights(bag, w));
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

void bag_release(struct document_bag *bag)
{
    free(bag->memory);
    free(bag->ratios.items);
}

double bag_log_likelihood(const struct document_bag *bag)
{
    const struct mixture *mixture = &bag->mixture;
    return bag->log_scale +
           mixture_kernels()->sum_logs(mixture->counts, mixture->mixed, mixture->words);
}
