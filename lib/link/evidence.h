// Gathers a mention's shortlist: a row of features for each reading and each concept near it.
#pragma once

#include "link/context.h"
#include "link/generate.h"
#include "link/known.h"
#include "link/ranker.h"

// man/cand-best.1 describes them. "Closest" is by cosine, among names and known mentions.
enum feature {
    FEATURE_NONE, // marks the first row, which stands for no concept of the shortlist
    FEATURE_COSINE,
    FEATURE_WORDS,
    FEATURE_PHRASE_MATCHED,
    FEATURE_CONTAINED,
    FEATURE_ADDS_MARK,
    FEATURE_LACKS_MARK,
    FEATURE_VARIANT,
    FEATURE_SAME_WORDS,
    FEATURE_SAME_SPELLING,
    FEATURE_PREFERRED_COSINE,
    FEATURE_PREFERRED_SAME,
    FEATURE_NAMES_FOUND,
    FEATURE_KNOWN_COSINE,
    FEATURE_KNOWN_SAME,
    FEATURE_KNOWN_CONCEPT,
    FEATURE_CONTEXT,
    FEATURE_ACRONYM_INEXACT,
    FEATURE_ACRONYM_NAMED,
    FEATURE_UNEXPANDED,
    FEATURE_PART,
    FEATURE_VECTOR,
    FEATURE_COUNT
};

// Threads share it. All but the lexicon and `known`, which may be empty, can be NULL.
struct evidence_sources {
    const struct lexicon *lexicon;
    const struct known *known;
    const struct documents *documents;
    const struct context *contexts;
    const struct generator *vectors;
};

struct evidence_query {
    struct span mention;
    uint32_t document; // or STRTAB_NONE
    uint32_t without;  // a source of known mentions to ignore, or STRTAB_NONE
};

// A row's label is the use, among the lexicon's names, to show for its concept.
struct shortlist {
    struct ranker_row *rows;
    size_t count;
};

// One for each thread.
struct gatherer *gatherer_new(const struct evidence_sources *sources);
void gatherer_free(struct gatherer *gatherer);
// The result lasts until the next call.
struct shortlist gather_evidence(struct gatherer *gatherer, struct evidence_query query);
// Offers the phrases of the names, by their cosine with what the last mention means.
void gather_more(struct gatherer *gatherer, struct topk *phrases);
