// Compares a reading of a mention with phrases, word by word.
#pragma once

#include "link/rank/lexicon.h"

struct phrase_words {
    struct word_bag bag;
    uint32_t numbers[BAG_WORDS_MOST]; // STRTAB_NONE for a word that the lexicon lacks
};

struct word_match {
    float of_mention, of_phrase; // the share of each side's weight that the other matches
    uint64_t unmatched;          // a bit for each of the phrase's words that the mention lacks
    bool lacks_mark, adds_mark;  // the phrase does; a mark is a number or one letter: "type 2 b"
};

// `words` is as normal_words gives it, and is borrowed.
void phrase_words_fill(struct phrase_words *reading, const struct lexicon *lexicon,
                       struct span words);
struct word_match match_words(const struct lexicon *lexicon, const struct phrase_words *reading,
                              struct group phrase);

// Whether one letter was left out, added or changed, or two swapped. A digit is never a slip.
bool differ_by_a_slip(struct span a, struct span b);

// The strength of a variant that differs only by a space; a synonym's is less.
#define VARIANT_JOINED 1.0F

// Calls `found` with the key of each phrase that is one step from `words`: a word replaced by its
// synonym, or two neighbours joined.
void visit_variants(const struct lexicon *lexicon, struct span words, struct buf *scratch,
                    void (*found)(void *context, struct span key, float strength), void *context);
