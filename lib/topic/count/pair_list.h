// The pair rows of a counts stream, gathered in any order and then added up.
#pragma once

#include "base/alloc.h"

struct listed_pair {
    uint32_t words[2]; // the lower number first
    uint64_t count;
    uint64_t rows; // how many were added up
};

// Empty when zeroed.
struct pair_list {
    ARRAY(struct listed_pair) pairs;
    bool out_of_order;
    size_t next; // shards list the same pairs in the same order, so a row most likely repeats this
    size_t tidy_len;
};

// Words are numbered below `word_count`. False if a sum would pass 64 bits.
bool pair_list_add(struct pair_list *list, uint32_t a, uint32_t b, uint64_t count,
                   size_t word_count);
// Renumbers the words, and leaves each pair once, in order. False likewise.
bool pair_list_finish(struct pair_list *list, const uint32_t *new_number, size_t word_count);
