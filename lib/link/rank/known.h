// Mentions whose concepts are known (--known): more names, and examples to fit the ranker to.
#pragma once

#include "link/mention/documents.h"
#include "link/rank/lexicon.h"

// Repeats within a document are one example.
struct known_example {
    uint32_t text;
    uint32_t source;   // its document's id, numbered; with no such label, its own number
    uint32_t document; // among --docs, or STRTAB_NONE
    uint32_t repeats;
};

// Empty when zeroed. Counts are of sources, since repeats within one are no fresh evidence.
struct known {
    ARRAY(struct known_example) examples;
    struct strtab texts;
    struct groups concepts_of_example;

    struct phrasebook phrases;
    ARRAY(uint32_t) use_counts;
    uint32_t *concept_counts;
    struct strtab use_sources, concept_sources; // pairs
};

// Adds the mentions' words to the lexicon's. `gold_field` and `documents` may be NULL.
void known_load(struct known *known, struct stream stream, const char *gold_field,
                struct lexicon *lexicon, const struct documents *documents, size_t threads);
void known_release(struct known *known);

// Counts without one source, so that an example is no evidence for itself. STRTAB_NONE keeps all.
uint32_t known_use_count(const struct known *known, uint32_t use, uint32_t without);
uint32_t known_concept_count(const struct known *known, uint32_t concept, uint32_t without);
