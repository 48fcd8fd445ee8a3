// What a mention's document says for a concept.
#pragma once

#include "link/documents.h"
#include "link/word_match.h"

// The lexicon's words that a document holds, ascending.
struct context {
    ARRAY(uint32_t) words;
};

// One for each document.
struct context *contexts_new(const struct documents *documents, const struct lexicon *lexicon,
                             size_t threads);
void contexts_free(struct context *contexts, size_t count);

// The share of the concept's profile that is in the document but not in the mention.
float context_support(const struct context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct phrase_words *reading);
// Whether the document holds every word of a name of the concept, other than `phrase`.
bool context_names(const struct context *context, const struct lexicon *lexicon, uint32_t concept,
                   uint32_t phrase);
