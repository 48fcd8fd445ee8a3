// What cand-best learns from a terminology: its concepts, their names as word bags, how telling
// each word is, and which words can stand for each other.
#pragma once

#include "link/rank/phrasebook.h"
#include "link/rank/synonyms.h"
#include "link/rank/word_bag.h"

struct concept_entry {
    uint32_t preferred_use; // among the uses of `names`
    uint32_t profile_len;
    size_t profile_start;
};

// A word's part in a concept's names. A profile's shares add up to at most 1.
struct word_share {
    uint32_t word;
    float share;
};

struct lexicon {
    const struct terminology *terms;
    const struct string_list *folded_names;
    struct strtab words;
    uint32_t name_word_count; // words from here on are in no name
    float *weights;           // of each word of the names, and then of any other

    struct strtab ids;
    struct groups ids_of_concept; // the concept's own first
    ARRAY(struct concept_entry) concepts;
    ARRAY(struct word_share) profiles;

    struct phrasebook names; // its uses are in the order of the terminology's names
    uint32_t *phrase_of_name;
    struct groups phrases_of_concept;
    struct synonyms synonyms;
};

void lexicon_build(struct lexicon *lexicon, struct terminology *terms, size_t threads);
void lexicon_release(struct lexicon *lexicon);

// The word may be STRTAB_NONE.
static inline float word_weight(const struct lexicon *lexicon, uint32_t word)
{
    return lexicon->weights[MIN(word, lexicon->name_word_count)];
}
