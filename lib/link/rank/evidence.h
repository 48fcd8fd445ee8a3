// Turns the phrases found for a mention into features: a row for each reading and concept.
#pragma once

#include "link/rank/context.h"
#include "link/rank/known.h"
#include "link/rank/ranker.h"
#include "link/rank/readings.h"

// cand-best(1) describes them.
enum feature {
    FEATURE_NONE, // marks the first row, which stands for a concept that was not found
    FEATURE_NONE_DESPITE,
    FEATURE_COSINE,
    FEATURE_WORDS,
    FEATURE_PHRASE_MATCHED,
    FEATURE_ADDS_MARK,
    FEATURE_LACKS_MARK,
    FEATURE_VARIANT,
    FEATURE_SAME_SPELLING,
    FEATURE_MISSPELLING,
    FEATURE_PREFERRED_COSINE,
    FEATURE_PREFERRED_SAME,
    FEATURE_NAMES_FOUND,
    FEATURE_KNOWN_COSINE,
    FEATURE_KNOWN_SAME,
    FEATURE_KNOWN_CONCEPT,
    FEATURE_PHRASE_IN_DOCUMENT,
    FEATURE_CONCEPT_IN_DOCUMENT,
    FEATURE_NAMED,
    FEATURE_NAMED_AGAIN,
    FEATURE_INITIALS,
    FEATURE_UNEXPANDED,
    FEATURE_OVERRULED,
    FEATURE_PART,
    FEATURE_VECTOR,
    FEATURE_COUNT
};

// A phrase, and how it came to be found.
struct finding {
    uint32_t phrase;
    float cosine, variant, vector;
    float named; // times in the document
};

// The best so far for a row, which decide its name and the features of its closest phrase.
struct closest {
    float phrase, name;
};

// One for each thread. A row's label is the use, among the lexicon's names, to show for it.
struct evidence {
    const struct lexicon *lexicon;
    const struct known *known;
    struct normaliser normaliser;
    uint32_t *row_of_concept; // stale unless that row is of this reading and concept

    // The mention in hand.
    const struct context *context;
    uint32_t without;
    ARRAY(struct ranker_row) rows;
    ARRAY(struct closest) closest;

    // The reading in hand.
    struct span text, normal_words;
    struct buf folded, key;
    struct phrase_words words;
    bool is_acronym, has_strange_word;
    size_t first_row;
};

void evidence_init(struct evidence *evidence, const struct lexicon *lexicon,
                   const struct known *known);
void evidence_release(struct evidence *evidence);

// `context` may be NULL. `without` is a source of known mentions to ignore, or STRTAB_NONE.
void evidence_start_mention(struct evidence *evidence, const struct context *context,
                            uint32_t without);
// Then for each reading, the meant one first: start, add what is found, and end.
void evidence_start_reading(struct evidence *evidence, struct span text);
void evidence_add_name(struct evidence *evidence, struct finding finding);
void evidence_add_known(struct evidence *evidence, struct finding finding);
void evidence_end_reading(struct evidence *evidence, enum reading_kind kind);
