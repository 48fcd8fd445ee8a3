// Where each word of a segment occurs, and in which windows. Private to segment_count.c.
#pragma once

#include "topic/count/row_sum.h"
#include "topic/count/segment.h"
#include "topic/count/window.h"

// Windows `from` up to `to`, numbered through the segment. Those of one word never overlap.
struct window_range {
    uint32_t from, to;
};

struct occurrences {
    struct window window;
    uint32_t windows;
    // Words, with a mark before and after each document. For document windows they are distinct
    // and in order of number; for sliding ones they keep the text's order, and have ranges.
    uint32_t *items;
    struct window_range *ranges;
    uint32_t len;
    uint32_t *first_place; // by word, and one more
    uint32_t *places;      // in `items`
    uint64_t *of_word;     // how many windows hold it
    uint64_t *work;        // by word: about how many items occurrences_pair reads
};

void occurrences_find(struct occurrences *found, const struct segment *segment,
                      struct window window);
// Adds the counts of the word's pairs with later words.
void occurrences_pair(const struct occurrences *found, uint32_t word, struct row_sum *row);
void occurrences_release(struct occurrences *found);
