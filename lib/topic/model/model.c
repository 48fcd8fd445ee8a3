#include "topic/model/model.h"

#include "base/portable_math.h"
#include "base/weight.h"

void model_free(struct model *model)
{
    free(model->name);
    strtab_release(&model->topics);
    strtab_release(&model->words);
    free(model->entries);
    free(model->word_starts);
    free(model->defaults);
    free(model->positions);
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

static double log_probability(const struct model *model, uint32_t topic, uint32_t word)
{
    const struct model_entry *entry = model_find(model, topic, word);
    return weight_log(entry ? entry->probability : model->defaults[topic]);
}

double model_topic_loglik(const struct model *model, struct span topic, const struct strtab *words,
                          struct place at)
{
    uint32_t k = strtab_find(&model->topics, span_trim(topic));
    if (k == STRTAB_NONE) {
        note_at(at, "no loglik, as %s has no topic %s; the first label names the topic",
                model->name, quoted(topic).text);
        return NAN;
    }
    if (!words->count) {
        note_at(at, "no loglik, as the topic has no words");
        return NAN;
    }
    double sum = 0;
    for (uint32_t i = 0; i < words->count; i++) {
        uint32_t word = strtab_find(&model->words, strtab_key(words, i));
        if (word == STRTAB_NONE) {
            note_at(at,
                    "no loglik, as %s is not in %s; tokenize --topics spells words as a "
                    "tokenised corpus does",
                    quoted(strtab_key(words, i)).text, model->name);
            return NAN;
        }
        sum += log_probability(model, k, word);
    }
    return sum;
}

double model_word_ratios(const struct model *model, uint32_t word, double *ratios)
{
    size_t topics = model->topics.count;
    size_t first = model->word_starts[word], end = model->word_starts[word + 1];
    for (size_t k = 0; k < topics && end - first < topics; k++)
        ratios[model->positions[k]] = model->defaults[k];
    for (const struct model_entry *entry = model->entries + first; first < end; first++, entry++)
        ratios[model->positions[entry->topic]] = entry->probability;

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
