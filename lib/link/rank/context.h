// What a mention's document says for a concept.
#pragma once

#include "link/mention/documents.h"
#include "link/rank/word_match.h"

enum {
    NAMED_MOST = 12
};

struct context {
    // The lexicon's words that the document holds, as an open-addressed set of number + 1.
    uint32_t *slots;
    size_t slot_mask;
    // The phrases of the names that it uses most.
    size_t named_count;
    struct {
        uint32_t phrase, count;
    } named[NAMED_MOST];
};

// One for each document.
struct context *contexts_new(const struct documents *documents, const struct lexicon *lexicon,
                             size_t threads);
void contexts_free(struct context *contexts, size_t count);

// The share of the concept's profile that is in the document but not in the mention.
float concept_support(const struct context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct phrase_words *reading);
// The share of the phrase's weight that is in the document, of the words with a bit in `counted`.
float phrase_support(const struct context *context, const struct lexicon *lexicon,
                     struct group phrase, uint64_t counted);
