// As much of a corpus as fits in memory, as numbers, and the counts of all its pairs. These are
// made a word at a time from the places where the word occurs, so they never need to fit.
#pragma once

#include "base/strtab.h"
#include "topic/count/counts_write.h"

// Empty when zeroed.
struct segment {
    struct strtab words;
    ARRAY(uint32_t) tokens;
    ARRAY(uint32_t) lengths; // by document
};

void segment_add(struct segment *segment, struct span tokens);
// Adds another's documents.
void segment_join(struct segment *segment, const struct segment *more);
// The most memory that counting it will take.
size_t segment_bytes(const struct segment *segment, size_t threads);
// After the last document: numbers the words in byte order.
void segment_close(struct segment *segment);
// Leaves it empty.
void segment_release(struct segment *segment);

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
