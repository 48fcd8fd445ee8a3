// A terminology's names as a trie of their words, for finding them in running text.
#pragma once

#include "io/flat.h"

#define NODE_NONE UINT32_MAX // also the parent of the first words

// How names end at a node.
enum {
    ENDS_IN_ANY_CASE = 1,
    ENDS_AS_ACRONYM = 2, // the text's letters must be those of one of `acronyms`
    ENDS_POSSESSIVE = 4  // as in "Parkinson's"
};

// A node is a slot of a hash table, keyed by its parent and word. A free one has no bits.
struct name_node {
    uint32_t parent, word;
    uint32_t next_bits; // word_bit of each word that may follow
    uint32_t ends;
};

// How many names have a word: anywhere, as their last, and as their only one.
struct word_uses {
    uint32_t all, last, alone;
};

// Threads share it.
struct name_trie {
    struct flat_table words;    // and signs
    struct flat_table acronyms; // without spaces and signs
    struct section uses;        // a struct word_uses for each word
    struct section table;       // holds the nodes, at least one of them free
    const struct name_node *nodes;
    size_t slots;
};

enum {
    NAME_TRIE_PARTS = 8,
    // Three of the bits that sift tokens stand for no word.
    BIT_OF_ANY = 1,
    BIT_OF_JOINER = 2, // a sign that a name may pass over
    BIT_OF_HALF = 4    // what may be the first half of a hyphenated word
};

void name_trie_pack(const struct name_trie *trie, struct packed_part parts[NAME_TRIE_PARTS]);
void name_trie_unpack(struct name_trie *trie, const struct packed *file);
void name_trie_release(struct name_trie *trie);

static inline uint32_t word_bit(uint32_t word)
{
    return word == STRTAB_NONE ? 0 : 8U << word % 29;
}

static inline bool is_free_node(const struct name_node *node)
{
    return !(node->next_bits | node->ends);
}

// The child's slot, or the free one where it would be.
static inline uint32_t node_slot(const struct name_trie *trie, uint32_t parent, uint32_t word)
{
    uint64_t hash = ((uint64_t)parent << 32 | word) * 0x9e3779b97f4a7c15 >> 32;
    for (size_t at = hash * trie->slots >> 32;; at = at + 1 < trie->slots ? at + 1 : 0) {
        const struct name_node *node = &trie->nodes[at];
        if (is_free_node(node) || (node->parent == parent && node->word == word))
            return (uint32_t)at;
    }
}

static inline uint32_t child_of(const struct name_trie *trie, uint32_t parent, uint32_t word)
{
    if (word == STRTAB_NONE ||
        (parent != NODE_NONE && !(trie->nodes[parent].next_bits & word_bit(word))))
        return NODE_NONE;
    uint32_t slot = node_slot(trie, parent, word);
    return is_free_node(&trie->nodes[slot]) ? NODE_NONE : slot;
}
