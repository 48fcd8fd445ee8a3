// gensim drops a word from its sliding window when any copy leaves, and takes it back only when
// another enters. So a hit lasts until the earliest copy that was there when it entered has left.
#pragma once

#include "simd/word_kernels.h"

// One for each thread; ready when zeroed.
struct gensim_window {
    ARRAY(uint32_t) earliest; // by word: a hit
    ARRAY(uint32_t) next;     // by hit: the next of the same word
    ARRAY(struct word_hit) hits;
};

// The hits again, each with that copy's `first`. Their words are below `word_count`.
const struct word_hit *gensim_hits(struct gensim_window *scratch, const struct word_hit *hits,
                                   size_t count, uint32_t width, size_t word_count);
void gensim_window_release(struct gensim_window *scratch);
