// As much of a corpus as fits in memory, as numbers.
#pragma once

#include "base/strtab.h"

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
