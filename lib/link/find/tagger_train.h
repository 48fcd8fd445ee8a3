// Fits the tagger's weights by stochastic gradient descent.
#pragma once

#include "link/find/token_features.h"

// Lists of features by their numbers, end to end.
struct feature_lists {
    ARRAY(uint32_t) numbers;
    ARRAY(size_t) ends;
};

struct tagged_token {
    uint32_t spellings[WORD_PLACES]; // of the words around it
    uint8_t tag;
};

// Tokens that are learnt from in one step.
struct stretch {
    size_t first, last;
    uint32_t fold;
};

// The training documents, with the features of every token. Empty when zeroed.
struct tagged_text {
    struct strtab features;
    struct feature_lists of_words;  // by spelling and place
    struct feature_lists of_tokens; // their context features
    ARRAY(struct tagged_token) tokens;
    ARRAY(struct stretch) stretches;
    size_t mention_count;
};

// Features are numbered in a string table, by their bytes.
uint32_t feature_number(struct strtab *numbered, feature_key key);
feature_key numbered_feature(const struct strtab *numbered, uint32_t number);

// Adds the text that the reader holds, with a tag for each token. The reader is always the same.
void tagged_text_add(struct tagged_text *text, struct feature_reader *reader, const uint8_t *tags,
                     uint32_t fold);
void tagged_text_release(struct tagged_text *text);

// Weights by feature number, learnt from all stretches but those of one fold. The caller frees
// them.
tag_scores *tagger_fit(const struct tagged_text *text, uint32_t left_out);
tag_scores tagged_token_scores(const struct tagged_text *text, const tag_scores *weights,
                               size_t token);
