// What a mention's document says for a concept.
#pragma once

#include "link/mention/documents.h"
#include "link/rank/reading.h"

enum {
    NAMED_MOST = 16
};

// Empty when zeroed, and may be read into again and again.
struct link_context {
    const struct document *document;
    // The lexicon's stems that it holds, as an open-addressed set of number + 1.
    ARRAY(uint32_t) slots;
    // The bags of the names that it uses most.
    size_t named_count;
    struct named_bag {
        uint32_t bag, count;
    } named[NAMED_MOST];
};

// The document must outlive its use.
void context_read(struct link_context *context, const struct document *document,
                  const struct lexicon *lexicon, struct phraser *phraser);
void link_context_release(struct link_context *context);
// A context for each of the documents.
struct link_context *link_contexts_new(const struct lexicon *lexicon,
                                       const struct documents *documents, size_t threads);
void link_contexts_free(struct link_context *contexts, size_t count);

// The share of the concept's profile that is in the document but not in the reading.
float concept_support(const struct link_context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct reading *reading);
// Of the tokens with a bit in `counted`, the share of the weight that is in the document.
float phrase_support(const struct link_context *context, const struct lexicon *lexicon,
                     struct group tokens, uint64_t counted);
