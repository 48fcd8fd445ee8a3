// Numbers gram keys 0, 1, 2 in the order first added. Indexing looks up every gram of every name,
// and a key of one word needs neither the string table's hash nor its comparison.
#pragma once

#include "base/alloc.h"

#define GRAM_NONE UINT32_MAX

struct gram_table {
    size_t key_words;
    uint32_t count;
    ARRAY(uint64_t) keys; // by number
    struct gram_slot *slots;
    unsigned slot_bits;
};

void gram_table_init(struct gram_table *table, size_t key_words);
void gram_table_release(struct gram_table *table);
// Gives the number of each of `count` keys.
void gram_table_add(struct gram_table *table, const uint64_t *keys, size_t count,
                    uint32_t *numbers);
// The same, with GRAM_NONE for a key that is not there. True if all are.
bool gram_table_find(const struct gram_table *table, const uint64_t *keys, size_t count,
                     uint32_t *numbers);
