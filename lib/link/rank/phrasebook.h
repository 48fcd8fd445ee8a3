// Phrases, as the keys of word bags, each with the concepts that it has been used for.
#pragma once

#include "base/groups.h"
#include "link/gram/gram_search.h"

struct phrase_use {
    uint32_t phrase, concept;
    uint32_t name;  // in the terminology, for the candidate row
    bool preferred; // it is the concept's first name
};

// Zero it, add to it, close it; then threads may share it.
struct phrasebook {
    struct strtab keys;
    ARRAY(struct phrase_use) uses;
    struct groups uses_of_phrase, words_of_phrase;
    struct gram_index trigrams;
};

// Fills in the use's phrase, and numbers any new words in `words`. Returns the use's number.
uint32_t phrasebook_add(struct phrasebook *book, struct strtab *words, struct span key,
                        struct phrase_use use);
void phrasebook_close(struct phrasebook *book, size_t threads);
void phrasebook_release(struct phrasebook *book);

// Two numbers as a key for a string table.
#define PAIR_KEY(a, b) ((struct span){(const char *)(uint32_t[]){a, b}, 2 * sizeof(uint32_t)})
