// Finds phrases such as new_york among the hits of their parts. Private to word_scan.c.
#pragma once

#include "simd/word_kernels.h"

enum {
    PHRASE_PARTS_MOST = 256
};

// A trie of the phrases, last part first. Node t, below the number of tokens, is token t alone.
struct phrases {
    uint32_t token_count;
    struct strtab edges; // a node and a token; edge e leads to node token_count + e
    ARRAY(struct phrase_node) nodes;
};

// `tokens` holds the wanted words, and gains the parts that are not among them.
void phrases_build(struct phrases *phrases, struct strtab *tokens);
void phrases_release(struct phrases *phrases);

static inline bool phrases_exist(const struct phrases *phrases)
{
    return phrases->edges.count > 0;
}

// Writes the wanted words that end at hits[at], at most PHRASE_PARTS_MOST, and returns how many.
size_t phrases_ending_at(const struct phrases *phrases, const struct word_hit *hits, size_t at,
                         struct word_hit *out);
