// A phrase as the set of its words in a normal form, so that word order, inflection, British
// spelling and the way a number is written make no difference.
#pragma once

#include "base/strtab.h"
#include "text/tokens.h"

enum {
    BAG_WORDS_MOST = 64
};

// One for each thread; ready when zeroed.
struct normaliser {
    struct splitter splitter;
    struct stemmer *stemmer;
    struct buf plain, tokens, ascii, respelt, words;
    struct strtab seen, forms;
    ARRAY(uint32_t) form_of; // by token seen
};

// The words in order, split by spaces, without joining words such as "of" unless there are no
// others. The text is as fold_text needs it, and the result lasts until the next call.
struct span normal_words(struct normaliser *normaliser, struct span text);
void normaliser_release(struct normaliser *normaliser);

// Distinct words in byte order. It borrows them, and ignores any past its size.
struct word_bag {
    size_t count;
    struct span words[BAG_WORDS_MOST];
};

void bag_add(struct word_bag *bag, struct span word);
void bag_fill(struct word_bag *bag, struct span words);
// Equal bags have equal keys. Each word has a space on both sides, so that trigrams see its ends.
struct span bag_key(const struct word_bag *bag, struct buf *scratch);
// `word` lies within `key`.
struct span key_without(struct span key, struct span word, struct buf *scratch);
