// Compares a reading with entries, word by word.
#pragma once

#include "link/rank/reading.h"

// From here up, a side counts as wholly matched.
#define WHOLLY 0.85F

struct word_match {
    float of_mention, of_phrase;     // the share of each side's weight that the other matches
    float mention_head, phrase_head; // how well each side's head is matched
    uint64_t mention_matched;        // a bit for each of the reading's words that is
    uint64_t phrase_unmatched;       // a bit for each of the entry's content words that is not
    uint8_t shared, in_order;        // words on both sides; the most that are in the same order
    bool lacks_mark, adds_mark;      // the entry does
    bool has_slip;                   // it mends a strange word
    float doubtful_weight;           // of the word that it mends by a doubtful slip, if any
    // The ways in which it says something else than the mention.
    bool other_word; // each side has a word that the other lacks: "left kidney", "right kidney"
    bool other_mark; // "type 1" for "type 2", "CD4+" for "CD4-"
    bool negation;   // a word is negated on one side only
    bool opposite;   // a word has the opposed prefix
    bool swapped;    // marks or joining words go with other words: "H2N1", "lung to liver"
};

// The F-measure of the two shares.
static inline float match_score(const struct word_match *match)
{
    float sum = match->of_mention + match->of_phrase;
    return sum > 0 ? 2 * match->of_mention * match->of_phrase / sum : 0;
}

// One for each thread.
struct word_matcher *word_matcher_new(const struct lexicon *lexicon);
void word_matcher_free(struct word_matcher *matcher);
// The reading must stay as it is while it is matched.
void word_matcher_start(struct word_matcher *matcher, const struct reading *reading);
struct word_match match_words(struct word_matcher *matcher, struct group tokens);
