// Counts in memory: how many windows hold each word and each pair of words.
#pragma once

#include "base/strtab.h"
#include "topic/count/window.h"

#define PAIR_NONE SIZE_MAX

enum {
    PAIRED_WORDS_MOST = 10000 // of one topic
};

// Words are numbered in byte order, and pairs in the order of their words.
struct count_keys {
    struct strtab words;
    size_t *first_pair; // by word, and one more: a's pairs are first_pair[a] to first_pair[a + 1]
    uint32_t *partner;  // by pair: its later word
};

struct counts {
    const struct count_keys *keys;
    struct window window;
    bool all_pairs; // what has no key has the count 0
    uint64_t windows;
    uint64_t *of_word, *of_pair;
};

// The pairs of one word with later ones.
struct pair_rows {
    uint32_t word;
    const uint32_t *partners;
    const uint64_t *counts;
    size_t len;
};

// The pair of two different words, in either order; or PAIR_NONE.
size_t count_keys_pair(const struct count_keys *keys, uint32_t a, uint32_t b);
uint32_t count_keys_earlier_word(const struct count_keys *keys, size_t pair);
void count_keys_release(struct count_keys *keys);
// Frees the numbers, not the keys.
void counts_release(struct counts *counts);
// Fails for a topic with more than PAIRED_WORDS_MOST words.
void check_paired_words(size_t words, struct place topic);

static inline size_t count_keys_pairs(const struct count_keys *keys)
{
    return keys->first_pair[keys->words.count];
}
