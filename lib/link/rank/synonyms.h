// Words that can stand for each other, learnt from names of one concept that differ in one word:
// "renal failure" and "kidney failure".
#pragma once

#include "link/rank/lexicon.h"

// Such pairs of stems, the lower first. Empty when zeroed.
struct word_pairs {
    struct strtab pairs;
    ARRAY(uint32_t) concepts; // how many show each pair
};

void word_pairs_count(struct word_pairs *pairs, const struct lexicon *lexicon,
                      const struct groups *bags_of_concept);
bool word_pairs_have(const struct word_pairs *pairs, uint32_t a, uint32_t b);
void word_pairs_release(struct word_pairs *pairs);

// Some pairs need no learning: "TNF-a" is "TNF-alpha", and "CD4+" is "CD4-positive". This is their
// words, which the lexicon must have.
struct span stand_in_words(const struct language *language);
// For the lexicon: each stem's strongest synonyms.
struct flat_lists synonyms_of(const struct word_pairs *pairs, const struct lexicon *lexicon,
                              uint32_t stem_count);

// A stand-in has this strength, and a learnt synonym less, the more so the fewer concepts show it.
#define STAND_IN 0.95F
