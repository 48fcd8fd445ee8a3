#include "topic/model/model.h"

#include "base/portable_math.h"

void model_free(struct model *model)
{
    for (uint32_t k = 0; k < model->topics.count; k++)
        free(model->of_topic[k].lead.weights);
    free(model->of_topic);
    free(model->at_position);
    free(model->name);
    strtab_release(&model->topics);
    strtab_release(&model->words);
    free(model->entries);
    free(model->word_starts);
    prior_release(&model->prior);
    free(model);
}

const struct model_entry *model_find(const struct model *model, uint32_t topic, uint32_t word)
{
    size_t low = model->word_starts[word], high = model->word_starts[word + 1];
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (model->entries[middle].topic == topic)
            return &model->entries[middle];
        if (model->entries[middle].topic < topic)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

double model_probability(const struct model *model, uint32_t topic, uint32_t word)
{
    const struct model_topic *own = &model->of_topic[topic];
    if (word < own->lead.len)
        return model_normalised(own, lead_weight(&own->lead, word));
    const struct model_entry *entry = model_find(model, topic, word);
    return entry ? entry->probability : own->unlisted;
}

uint32_t model_first_unknown(const struct model *model, const struct strtab *words)
{
    uint32_t known = 0;
    while (known < words->count &&
           strtab_find(&model->words, strtab_key(words, known)) != STRTAB_NONE)
        known++;
    return known;
}

double model_loglik(const struct model *model, uint32_t topic, const struct strtab *words)
{
    double sum = 0;
    for (uint32_t i = 0; i < words->count; i++) {
        uint32_t word = strtab_find(&model->words, strtab_key(words, i));
        if (word == STRTAB_NONE)
            return NAN;
        sum += weight_log(model_probability(model, topic, word));
    }
    return sum;
}

double model_word_ratios(const struct model *model, uint32_t word, double *ratios)
{
    size_t topics = model->topics.count;
    for (const struct model_topic *own = model->of_topic; own < model->of_topic + topics; own++)
        ratios[own->position] = word < own->lead.len
                                    ? model_normalised(own, lead_weight(&own->lead, word))
                                    : own->unlisted;
    for (size_t i = model->word_starts[word]; i < model->word_starts[word + 1]; i++)
        ratios[model->of_topic[model->entries[i].topic].position] = model->entries[i].probability;

    double best = WEIGHT_ZERO;
    for (size_t k = 0; k < topics; k++)
        best = MAX(best, ratios[k]);
    double log_best = weight_log(best);
    // Beside a best this large, those held as logarithms are nothing.
    if (best > WEIGHT_PLAIN_LEAST * 1e30)
        for (size_t k = 0; k < topics; k++)
            ratios[k] = MAX(ratios[k], 0) * (1 / best);
    else if (best != WEIGHT_ZERO)
        for (size_t k = 0; k < topics; k++)
            ratios[k] = portable_exp(weight_log(ratios[k]) - log_best);
    return log_best;
}
