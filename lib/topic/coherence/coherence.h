// The coherence measures: a topic's score from counts of its words and pairs.
#pragma once

#include "topic/count/counts.h"
#include "topic/words/unscored.h"

enum coherence_measure {
    MEASURE_UMASS,
    MEASURE_U_MASS,
    MEASURE_PMI,
    MEASURE_C_UCI,
    MEASURE_C_NPMI,
    MEASURE_C_V,
    MEASURE_C_P,
    MEASURE_UNMET, // lower is better
    MEASURE_COUNT
};

enum missing_words {
    MISSING_NA,  // a topic with a word that is not in the corpus has no score
    MISSING_SKIP // the other words are scored
};

struct coherence {
    enum coherence_measure measure;
    const struct counts *counts;
    enum missing_words missing;
    double smooth;             // added to each pair's count
    struct unscored *unscored; // gets the causes of missing scores, unless it is NULL
};

const char *coherence_name(enum coherence_measure measure);
// The window that the measure is defined with.
struct window coherence_window(enum coherence_measure measure);

// NaN if there is none. Fails if the counts were made for other topics.
double coherence_score(const struct coherence *coherence, const struct strtab *words,
                       struct place at);

// The term that a pair adds to the measure, from the counts of its words, the better-ranked first.
double coherence_of_pair(const struct coherence *coherence, uint64_t first, uint64_t second,
                         uint64_t both);

struct scored_pair {
    struct span first, second;
    uint64_t count;
    double score; // NaN if a word is not in the corpus
};

// Gives each pair of a topic, in the order of its words, with causes and failures as above.
void coherence_each_pair(const struct coherence *coherence, const struct strtab *words,
                         struct place at,
                         void (*take)(void *context, const struct scored_pair *pair),
                         void *context);
