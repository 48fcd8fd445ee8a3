// What a text is made of, for learnt vectors. A text is a bag of words, and a word is a bag of
// features: its stem, and its runs of 3 and 4 characters. A feature is known by a hash, its key.
#pragma once

#include "text/tokens.h"

// The rest of a longer text or word is left out, which bounds the work for each.
enum {
    TEXT_WORDS_MOST = 64,
    WORD_LETTERS_MOST = 48,
    WORD_FEATURES_MOST = 2 * WORD_LETTERS_MOST
};

// One for each thread.
struct feature_cutter {
    struct splitter splitter;
    struct stemmer *stemmer; // NULL for no stems
    struct buf tokens;
};

void feature_cutter_start(struct feature_cutter *cutter, const char *language);
void feature_cutter_release(struct feature_cutter *cutter);
// The text is as fold_text needs it. The words last until the next call. Returns their number.
size_t cut_words(struct feature_cutter *cutter, struct span text,
                 struct span words[TEXT_WORDS_MOST]);
// No key is 0. Returns their number.
size_t cut_features(struct feature_cutter *cutter, struct span word,
                    uint64_t keys[WORD_FEATURES_MOST]);

// The length of a feature's vector before training, if it is in `with` of so many names: its
// inverse document frequency, as a share of the highest possible.
float feature_length(size_t with, size_t names);
