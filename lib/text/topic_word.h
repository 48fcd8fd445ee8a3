// A topic's word as tokens. It stays one word, and is never cut down to what a corpus could match.
#pragma once

#include "text/respell.h"

enum topic_word_kind {
    TOPIC_WORD_PLAIN,   // a token, or a phrase of them
    TOPIC_WORD_SIGNED,  // as c++: only raw text can match it
    TOPIC_WORD_REMOVED, // the rules drop it from the corpus, or a part of it
    TOPIC_WORD_NO_TOKEN // it has no letter or digit, or it has an emoji
};

// Adds the word's tokens joined by '_', which is never nothing unless the word is invisible. Those
// of the last two kinds are not stemmed. The word is as fold_text needs it.
enum topic_word_kind tokenize_topic_word(struct respeller *respeller, struct span word,
                                         struct buf *out);
// The same for each of the words, which are split by spaces.
void tokenize_topic(struct respeller *respeller, struct span words, struct buf *out);
