// Turns a trained table into learnt vectors.
#pragma once

#include "link/learn/feature_table.h"
#include "link/learn/learnt.h"

struct learnt_source {
    const struct feature_table *table;
    const char *language;
    // Which of the bags' texts follow the names in the result.
    ARRAY(uint32_t) known_texts;
    struct lists members;      // the texts of each concept, numbered as in the result
    struct lists centre_texts; // those that add up to its centre, some of them many times
};

// From a text's number in the result to its number in the bags.
static inline uint32_t text_in_bags(const struct learnt_source *source, size_t text)
{
    size_t names = source->table->bags->name_count;
    return text < names ? (uint32_t)text : source->known_texts.items[text - names];
}

void learnt_build(struct learnt *learnt, const struct learnt_source *source);
