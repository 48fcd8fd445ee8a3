// The kernel that looks tokens up among wanted words. topic/words/word_scan.h is its interface.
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
    WORD_PIECE_BYTES = 8 << 10,
    WORD_KEY_BYTES = sizeof(struct word_key),
    WORD_HASHES_PER_SLOT = 4,
    // A slot holds the number of a key, shifted past this flag.
    WORD_SLOT_CROWDED = 1 // other words may hash here, which only `words` can tell
};

typedef uint16_t bit_numbers __attribute__((vector_size(16), aligned(2)));

struct word_table {
    const struct strtab *words;
    struct word_key *keys; // one that no token has, then each word's
    uint8_t *filter;       // by hash: 1 for a word's, and for the empty token's, which is 0
    uint32_t *slots;
    unsigned shift; // 64 less the bits of a hash
    // By one more than a token's length, modulo 256: odd numbers, shifted so that they drop the
    // bytes past its end.
    uint64_t multipliers[256];
    // By byte: the numbers of the bits that are set, and how many they are.
    bit_numbers set_bits[256];
    uint8_t bit_counts[256];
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

static inline size_t word_hash(const struct word_table *table, const char *text, size_t len)
{
    uint64_t head;
    memcpy(&head, text, sizeof head);
    return (size_t)(head * table->multipliers[(uint8_t)(len + 1)] >> table->shift);
}

struct word_kernels {
    // Looks up the tokens, split by spaces, of a piece of at most WORD_PIECE_BYTES. Writes their
    // hits, which need room for len / 2 + 2, and returns how many. Adds the number of tokens to
    // `*position`.
    size_t (*find)(const struct word_table *table, struct span piece, uint32_t *position,
                   struct word_hit *hits);
    // The offset of the first byte that is not an ASCII letter, digit or space, nor a comma or a
    // point before a space; else the length.
    size_t (*find_odd)(struct span text);
};

SIMD_DISPATCH(word);
