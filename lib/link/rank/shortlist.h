// Searches for the concepts that a mention might stand for, and gathers the evidence for each.
#pragma once

#include "link/candidates/generate.h"
#include "link/rank/evidence.h"

// Threads share it. All but the lexicon and `known`, which may be empty, can be NULL.
struct link_sources {
    const struct lexicon *lexicon;
    const struct known *known;
    const struct documents *documents;
    const struct context *contexts;
    const struct generator *vectors;
};

struct link_query {
    struct span mention;
    uint32_t document; // or STRTAB_NONE
    uint32_t without;  // a source of known mentions to ignore, or STRTAB_NONE
};

// The rows of a struct evidence.
struct shortlist {
    struct ranker_row *rows;
    size_t count;
};

// One for each thread.
struct gatherer *gatherer_new(const struct link_sources *sources);
void gatherer_free(struct gatherer *gatherer);
// The result lasts until the next call.
struct shortlist gather_shortlist(struct gatherer *gatherer, struct link_query query);
// Offers the phrases of the names, by their cosine with what the last mention means.
void gather_more(struct gatherer *gatherer, struct topk *phrases);
