#include "topic/bag.h"

#include <math.h>

#include "base/portable_math.h"

static struct mixture new_mixture(size_t topics, size_t blocks)
{
    return (struct mixture){
        .topics = topics,
        .blocks = blocks,
        .counts = alloc_aligned(blocks, sizeof(struct lane_floats)),
        .weights = alloc_aligned(blocks * topics, sizeof(struct lane_floats)),
        .shares = alloc_aligned(topics, sizeof(float)),
        .expected = alloc_aligned(topics, sizeof(float)),
        .mixed = alloc_aligned(blocks, sizeof(struct lane_floats)),
        .sums = alloc_aligned(topics, sizeof(struct lane_floats)),
    };
}

void bag_init(struct bag *bag, const struct model *model, const struct word_count *words,
              size_t count)
{
    size_t topics = model->topics.count;
    *bag = (struct bag){new_mixture(topics, lane_blocks(count)), count, 0, 0, STRTAB_NONE};
    double *ratios = NEW_ARRAY(double, topics);
    for (size_t w = 0; w < count; w++) {
        double log_best = model_word_ratios(model, words[w].word, ratios);
        if (isinf(log_best)) {
            bag->impossible = words[w].word;
            break;
        }
        for (size_t k = 0; k < topics; k++)
            *bag_weight(bag, w, k) = ratios[k] < MIXTURE_LEAST ? 0 : (float)ratios[k];
        bag->mixture.counts[w / LANES].lane[w % LANES] = (float)words[w].count;
        bag->tokens += words[w].count;
        bag->log_scale += log_best * words[w].count;
    }
    for (size_t w = count; w % LANES; w++)
        for (size_t k = 0; k < topics; k++)
            *bag_weight(bag, w, k) = 1;
    free(ratios);
}

void bag_release(struct bag *bag)
{
    free(bag->mixture.counts);
    free(bag->mixture.weights);
    free(bag->mixture.shares);
    free(bag->mixture.expected);
    free(bag->mixture.mixed);
    free(bag->mixture.sums);
}

double bag_log_likelihood(const struct bag *bag)
{
    double sum = bag->log_scale;
    for (size_t w = 0; w < bag->words; w++)
        sum += bag_count(bag, w) * portable_log(bag_mixed(bag, w));
    return sum;
}
