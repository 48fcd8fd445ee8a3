// Words that can stand for each other, learnt from names of one concept that differ in one word:
// "renal failure" and "kidney failure".
#pragma once

#include "link/rank/phrasebook.h"

// Empty when zeroed.
struct synonyms {
    struct strtab pairs;    // of word numbers, in both orders
    ARRAY(uint32_t) counts; // of the concepts that show each pair
    struct groups of_word;
};

void synonyms_learn(struct synonyms *synonyms, const struct phrasebook *names,
                    const struct groups *phrases_of_concept, const struct strtab *words);
// From 0 towards 1 as the evidence grows. Either word may be STRTAB_NONE.
float synonym_strength(const struct synonyms *synonyms, uint32_t a, uint32_t b);
void synonyms_release(struct synonyms *synonyms);
