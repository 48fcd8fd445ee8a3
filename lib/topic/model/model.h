// A topic model: each topic's distribution over words, and the prior. Once read it never changes,
// but for prior_override, so any number of threads may use it.
#pragma once

#include "base/strtab.h"
#include "io/reader.h"
#include "topic/model/prior.h"

#define OPTION_MODEL(target) OPTION_TEXT('m', "model", "FILE", target, "the model")

// Probabilities are weights in the sense of base/weight.h.
struct model_entry {
    double probability;
    uint32_t topic;
    uint32_t row; // its place among the rows of the file, for ties
};

struct model {
    char *name;
    struct strtab topics, words; // in the order first seen
    struct model_entry *entries; // by word, then by topic
    size_t *word_starts;         // [word], and the end
    double *defaults;            // [topic]: the probability of each word that it doesn't list
    uint32_t *positions;         // [topic]: its rank by number if topics are numbered, else itself
    struct prior prior;
};

// Reads a STREAM_TABLE, and normalises each topic. A space in a word becomes '_'.
struct model *model_read(struct stream stream, size_t threads);
void model_free(struct model *model);

// The topic's row for the word, or NULL if it has none.
const struct model_entry *model_find(const struct model *model, uint32_t topic, uint32_t word);
// The sum of that over `words`, for the topic of this name. NaN, with a note, where the model lacks
// the topic or a word.
double model_topic_loglik(const struct model *model, struct span topic, const struct strtab *words,
                          struct place at);
// Fills in p(word | topic) over the largest of them, by the topics' positions, and returns the
// logarithm of that largest. If that is -inf, `ratios` means nothing.
double model_word_ratios(const struct model *model, uint32_t word, double *ratios);
