// A topic model: each topic's distribution over words, and the prior. Once read it never changes,
// but for prior_override, so any number of threads may use it.
//
// Trainers list all the words for each topic, in one order, or else only a few. So a topic's first
// rows, for as long as they name the model's words in order, are kept as a bare array: its "lead".
// Any other row is an "entry", found by its word.
#pragma once

#include "base/strtab.h"
#include "input/reader.h"
#include "topic/model/lead.h"
#include "topic/model/prior.h"

#define OPTION_MODEL(target) OPTION_TEXT('m', "model", "FILE", target, "the model")

// Probabilities are weights in the sense of base/weight.h.
struct model_entry {
    double probability;
    uint32_t topic;
    uint32_t row; // its place among the entries in the file, from 1, for ties
};

struct model_topic {
    struct lead lead;        // not normalised
    double total, log_total; // of the weights as the file gives them
    double unlisted;         // the probability of each word that has no row
    uint32_t position;       // its rank by number if the topics are numbered, else its own index
};

struct model {
    char *name;
    struct strtab topics, words; // in the order first seen
    struct model_topic *of_topic;
    uint32_t *at_position;       // the topic that has each position
    struct model_entry *entries; // by word, then by topic
    size_t *word_starts;         // [word], and the end
    size_t rows;                 // in the leads and the entries
    struct prior prior;
};

// Reads a STREAM_TABLE, and normalises each topic. A space in a word becomes '_'.
struct model *model_read(struct stream stream, size_t threads);
void model_free(struct model *model);

// The probability that a weight of the topic stands for.
static inline double model_normalised(const struct model_topic *topic, double weight)
{
    double plain = weight / topic->total;
    if (weight > 0 && plain >= WEIGHT_PLAIN_LEAST)
        return plain;
    return weight == WEIGHT_ZERO ? weight : weight_from_log(weight_log(weight) - topic->log_total);
}

// The topic's entry for the word, or NULL if it has none.
const struct model_entry *model_find(const struct model *model, uint32_t topic, uint32_t word);
double model_probability(const struct model *model, uint32_t topic, uint32_t word);
// The place of the first of `words` that the model lacks, or their count.
uint32_t model_first_unknown(const struct model *model, const struct strtab *words);
// The sum of log p(word | topic) over `words`; NaN if the model lacks one.
double model_loglik(const struct model *model, uint32_t topic, const struct strtab *words);
// Fills in p(word | topic) over the largest of them, by the topics' positions, and returns the
// logarithm of that largest. If that is -inf, `ratios` means nothing.
double model_word_ratios(const struct model *model, uint32_t word, double *ratios);
