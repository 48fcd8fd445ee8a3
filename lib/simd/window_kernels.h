// Kernels that count 64 windows at a time: each word has a bit for each window that holds it, and a
// pair's count is that of the bits that its words share.
#pragma once

#include <stdatomic.h>

#include "simd/word_kernels.h"

// Each pair is listed under one of its words, its owner.
struct pair_lists {
    uint32_t *first; // by word, and one more
    uint32_t *other; // the word that is not the owner
};

struct window_tally {
    const struct pair_lists *pairs;
    uint64_t windows; // finished; the open one has bit windows % 64
    uint64_t *bits;   // by word
    uint32_t *marked; // the words whose bits are not 0, with room for one more
    size_t marked_count;
    uint64_t *of_word;
    uint64_t *of_pair;      // in the order of `pairs`
    atomic_flag *row_locks; // by owner, if threads share `of_pair`; else NULL
};

struct window_kernels {
    // Puts the hits' words in the open window.
    void (*mark)(struct window_tally *tally, const struct word_hit *hits, size_t count);
    // Finishes windows `from` up to `to` of a document. Window w holds the hits that have
    // w <= first and last < w + width.
    void (*slide)(struct window_tally *tally, const struct word_hit *hits, size_t count,
                  uint32_t width, uint32_t from, uint32_t to);
    // Moves the bits into the counts. Due whenever `windows` reaches a multiple of 64, and last.
    void (*settle)(struct window_tally *tally);
};

SIMD_DISPATCH(window);
