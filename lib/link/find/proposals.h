// The finder's second stage. The tagger sees a few tokens at a time, and proposes spans; each is
// then judged with the whole document in view: by its other occurrences, its long form, its rivals.
#pragma once

#include "link/find/token_features.h"

struct proposal {
    struct token_range tokens;
    uint32_t phrase; // proposals with the same words share it
    double tagged;   // its probability by the tagger
    double judged;   // and by the second stage
};

// The occurrences of one run of words.
struct proposed_phrase {
    uint32_t count;
    double sum, most;   // of their probabilities
    double sum_covered; // of the probabilities that they lie in a mention
};

// One for each thread; ready when zeroed.
struct proposals {
    ARRAY(struct proposal) list; // by first token, and then by last
    struct strtab phrases;       // by a hash of their words' forms
    ARRAY(struct proposed_phrase) phrase_totals;
    struct lattice lattice;
    ARRAY(double) gains;
    ARRAY(uint32_t) choices;
};

// A feature of a span counts by its value.
struct span_features {
    size_t count;
    feature_key items[FEATURES_MOST];
    float values[FEATURES_MOST];
    float base; // the tagger's log-odds, which the weights correct
};

struct choice_rule {
    double least; // probability
    bool may_overlap;
};

// A model holds its rule as the first two weights of this feature.
#define RULE_FEATURE feature_of(0, 1)

// `scores` are the tagger's, for each token of the text that the reader holds.
void proposals_make(struct proposals *proposals, const struct feature_reader *reader,
                    const tag_scores *scores);
void proposal_features(const struct proposals *proposals, const struct feature_reader *reader,
                       size_t number, struct span_features *features);
// Once they are judged: those that are worth finding, in order.
void proposals_choose(struct proposals *proposals, size_t token_count, struct choice_rule rule,
                      struct token_ranges *chosen);
void proposals_release(struct proposals *proposals);
