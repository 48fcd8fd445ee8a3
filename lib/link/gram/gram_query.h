// A query as the postings to add up for it, in the order in which a search adds them.
#pragma once

#include "link/gram/gram_index.h"

struct gram_term {
    const void *postings; // a bitmap or a list
    uint32_t feature, slot_count;
    uint32_t units; // what it adds to a counter: 1, or its weight rounded; at most 255
    double weight;  // what it adds to the tf-idf dot product
    // A list's part in the tile being searched.
    const uint32_t *tile_start, *tile_end;
};

// Ready when zeroed, and may be set again and again.
struct gram_query {
    size_t size; // its grams, known to the index or not
    ARRAY(struct gram_term) lists, bitmaps;
    ARRAY(struct row_group) groups;      // the bitmaps again, heaviest and then rarest first
    uint64_t units;                      // of all terms: no counter can pass it
    bool lists_in_place;                 // they stand at the next tile
    size_t depth;                        // planes for the counters
    double norm, unit_weight, shortfall; // only if weighted
};

// Scratch memory for making queries: one for each thread.
struct gram_planner *gram_planner_new(const struct gram_index *index, bool weighted);
void gram_planner_free(struct gram_planner *planner);

// Unweighted, a name's counter ends as the size of the multiset intersection. Weighted, the counter
// times `unit_weight`, plus `shortfall`, is at least the dot product.
void gram_query_set(struct gram_query *query, struct gram_planner *planner, struct span text);
void gram_query_release(struct gram_query *query);
