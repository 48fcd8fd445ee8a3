// The features' vectors while they are learnt. A word's vector is the sum of its features', and a
// text's is the sum of its words'.
#pragma once

#include "base/random.h"
#include "link/learn/text_bags.h"
#include "simd/learn_kernels.h"

struct feature_table {
    const struct text_bags *bags;
    size_t threads;
    struct row *rows;
    float *squares; // Adagrad's sum of its squared gradients
};

// Each vector starts in a direction that follows from the feature's key.
void feature_table_start(struct feature_table *table, const struct text_bags *bags, size_t threads);
// For a new stage of learning. `copy` is zeroed or an earlier copy.
void feature_table_copy(struct feature_table *copy, const struct feature_table *table);
void feature_table_release(struct feature_table *table);

// Some texts, as lists of the distinct words among them, so that each word is summed once. Those
// words are numbered from 0, and such a number is a slot. Empty when zeroed.
struct text_set {
    struct lists slots_of_text, features_of_slot;
    ARRAY(uint32_t) word_of_slot;
    uint32_t *slot_of_word; // right only where word_of_slot agrees
    struct row *slot_rows;
    size_t slot_room;
};

// With `random`, some words and features are left out, so that none is relied on alone.
void text_set_fill(struct text_set *set, const struct text_bags *bags, const uint32_t *texts,
                   size_t count, struct random *random);
// Fills in the rows of the slots, which text_set_sum needs.
void text_set_sum_words(struct text_set *set, const struct feature_table *table);
void text_set_sum(const struct text_set *set, size_t text, struct row *sum);
void text_set_release(struct text_set *set);

enum {
    ROWS_PER_TASK = 512
};

// Calls `task` for runs of rows that together are those below `count`.
void for_row_ranges(size_t threads, size_t count,
                    void (*task)(void *context, size_t first, size_t end), void *context);
