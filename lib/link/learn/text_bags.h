// The texts that vectors are learnt from, cut up once: the words of each text, and the features of
// each word, all by number.
#pragma once

#include "base/groups.h"
#include "base/strtab.h"
#include "link/learn/features.h"

struct feature {
    uint64_t key;
    uint32_t names; // how many names have it, counting each of their words
};

// Lists of numbers, end to end. Empty when zeroed.
struct lists {
    ARRAY(uint32_t) values;
    ARRAY(size_t) ends;
};

static inline void lists_add(struct lists *lists, struct group values)
{
    for (size_t i = 0; i < values.len; i++)
        ARRAY_PUSH(lists->values, values.values[i]);
}

static inline void lists_end(struct lists *lists)
{
    ARRAY_RESERVE(lists->values, 1); // so that even an empty list has an address
    ARRAY_PUSH(lists->ends, lists->values.len);
}

static inline struct group list_at(const struct lists *lists, size_t list)
{
    size_t start = list ? lists->ends.items[list - 1] : 0;
    return (struct group){lists->values.items + start, lists->ends.items[list] - start};
}

void lists_release(struct lists *lists);

// Start it, add the texts, close it. Texts are numbered in the order added, the names first.
struct text_bags {
    size_t name_count;
    struct lists words_of_text, features_of_word;
    ARRAY(struct feature) features;

    // Only until it is closed.
    struct feature_cutter cutter;
    struct strtab words;
    ARRAY(uint32_t) names_with_word;
};

void text_bags_start(struct text_bags *bags, const char *language);
void text_bags_add(struct text_bags *bags, struct span text, bool is_name);
void text_bags_close(struct text_bags *bags);
void text_bags_release(struct text_bags *bags);
// Equal for texts of the same words in any order, which have the same vector.
uint64_t text_bag_hash(const struct text_bags *bags, uint32_t text);
