// The kernel that looks a run of tokens up among wanted words. topic/word_scan.h is its interface.
#pragma once

#include "base/strtab.h"
#include "simd/cpu.h"

// Tokens `first` to `last`, counted from 0, spell the word. They differ only for a phrase.
struct word_hit {
    uint32_t word;
    uint32_t first, last;
};

// A string's first 16 bytes, padded with zeros: all of it, if it is shorter than that.
struct word_key {
    uint64_t head, tail;
};

enum {
    WORD_KEY_BYTES = sizeof(struct word_key),
    // A slot is 0, or holds one more than a word's number, shifted past this flag.
    WORD_SLOT_CROWDED = 1 // other words may hash here, which only `words` can tell
};

struct word_table {
    const struct strtab *words;
    struct word_key *keys; // by word
    uint32_t *slots;
    unsigned shift; // 64 less the bits of a slot's number
};

// Reads WORD_KEY_BYTES, however short the string.
static inline struct word_key word_key(const char *text, size_t len)
{
    static const uint64_t ones_then_zeros[4] = {UINT64_MAX, UINT64_MAX, 0, 0};
    struct word_key key, mask;
    memcpy(&key, text, sizeof key);
    memcpy(&mask, (const char *)ones_then_zeros + sizeof key - MIN(len, sizeof key), sizeof mask);
    return (struct word_key){key.head & mask.head, key.tail & mask.tail};
}

static inline size_t word_slot(const char *text, size_t len, unsigned shift)
{
    return (size_t)(((word_key(text, len).head + len) * 0x9e3779b97f4a7c15U) >> shift);
}

struct word_kernels {
    // Token i of `count` ends at text[ends[i]] and starts after the one before; ends[-1] is -1.
    // Writes up to `count` hits and returns their number. Advances `*position` by the tokens that
    // are not empty.
    size_t (*find)(const struct word_table *table, const char *text, const uint32_t *ends,
                   size_t count, uint32_t *position, struct word_hit *hits);
};

SIMD_DISPATCH(word);
