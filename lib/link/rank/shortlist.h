// Searches for the concepts that a mention might stand for, and gathers the evidence for each.
#pragma once

#include "link/candidates/generator.h"
#include "link/learn/learnt.h"
#include "link/rank/evidence.h"
#include "link/rank/lists.h"

// Threads share it. Either kind of vectors may be NULL.
struct link_sources {
    const struct lexicon *lexicon;
    const struct learnt *learnt;
    const struct generator *word_vectors; // the user's own
};

// The rows of one reading, which are rivals.
struct rivals {
    struct feature_row *rows;
    size_t count;
    size_t part; // of a list, from 1; 0 for the whole mention
};

// The whole mention as its document means it; then, for a list, one or two readings of each part.
struct shortlist {
    size_t count;
    struct rivals readings[1 + 2 * PARTS_MOST];
};

// One for each thread.
struct gatherer *gatherer_new(struct link_sources sources);
void gatherer_free(struct gatherer *gatherer);
void gatherer_read_context(struct gatherer *gatherer, const struct document *document,
                           struct link_context *context);
// `context` may be NULL. The result lasts until the next call.
const struct shortlist *gather_shortlist(struct gatherer *gatherer, struct span mention,
                                         const struct link_context *context,
                                         struct hold_out hold_out);
// Offers the bags, by their cosine with what the last mention means.
void gather_more(struct gatherer *gatherer, struct topk *bags);
