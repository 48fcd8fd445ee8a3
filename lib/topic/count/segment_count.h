// The counts of all the pairs of a segment. They are made a word at a time from the places where
// the word occurs, so they never need to fit in memory.
#pragma once

#include "topic/count/counts_write.h"
#include "topic/count/segment.h"

struct segment_sink {
    void *context;
    // Called first.
    void (*words)(void *context, const uint64_t *counts, uint64_t windows);
    // Called on any thread, for each word that has pairs.
    void (*pairs)(void *context, struct pair_rows rows, struct buf *out);
    // Optional. Takes what `pairs` wrote, in the order of the words, in place of standard output.
    void (*consume)(void *context, struct span out);
};

void segment_count(const struct segment *segment, struct window window,
                   const struct segment_sink *sink, size_t threads);
