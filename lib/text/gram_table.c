#include "text/gram_table.h"

#include "base/diag.h"

enum {
    FIRST_SLOT_BITS = 8,
    SLOTS_PER_KEY = 3 // at least, so that few searches go past their first slot
};

struct __attribute__((packed)) gram_slot {
    uint64_t first_word;
    uint32_t number;
};

// Inlined, so that a constant `key_words` of 1 leaves no loop over words.
static inline __attribute__((always_inline)) struct gram_slot *
slot_for(const struct gram_table *table, const uint64_t *key, size_t key_words)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    for (size_t word = 0; word < key_words; word++)
        hash = (hash ^ hash >> 29 ^ key[word]) * golden_ratio;
    size_t mask = ((size_t)1 << table->slot_bits) - 1;
    for (size_t at = hash >> (64 - table->slot_bits);; at = (at + 1) & mask) {
        struct gram_slot *slot = &table->slots[at];
        if (slot->first_word == key[0] && key_words == 1)
            return slot;
        if (slot->number == GRAM_NONE)
            return slot;
        if (slot->first_word == key[0] &&
            memcmp(table->keys.items + slot->number * key_words, key, key_words * sizeof *key) == 0)
            return slot;
    }
}

static void make_slots(struct gram_table *table, unsigned bits)
{
    size_t count = (size_t)1 << bits;
    free(table->slots);
    table->slots = alloc_resize(NULL, count, sizeof *table->slots);
    memset(table->slots, 0xff, count * sizeof *table->slots);
    table->slot_bits = bits;
    for (uint32_t number = 0; number < table->count; number++) {
        const uint64_t *key = table->keys.items + number * table->key_words;
        *slot_for(table, key, table->key_words) = (struct gram_slot){key[0], number};
    }
}

void gram_table_init(struct gram_table *table, size_t key_words)
{
    *table = (struct gram_table){.key_words = key_words};
    make_slots(table, FIRST_SLOT_BITS);
}

void gram_table_release(struct gram_table *table)
{
    free(table->keys.items);
    free(table->slots);
}

static uint32_t insert(struct gram_table *table, const uint64_t *key)
{
    if ((size_t)table->count * SLOTS_PER_KEY >> table->slot_bits)
        make_slots(table, table->slot_bits + 1);
    struct gram_slot *slot = slot_for(table, key, table->key_words);
    if (slot->number == GRAM_NONE) {
        if (table->count == INT32_MAX)
            fail("more than %d distinct grams", INT32_MAX);
        for (size_t word = 0; word < table->key_words; word++)
            ARRAY_PUSH(table->keys, key[word]);
        *slot = (struct gram_slot){key[0], table->count++};
    }
    return slot->number;
}

void gram_table_add(struct gram_table *table, const uint64_t *keys, size_t count, uint32_t *numbers)
{
    if (gram_table_find(table, keys, count, numbers))
        return;
    for (size_t i = 0; i < count; i++)
        if (numbers[i] == GRAM_NONE)
            numbers[i] = insert(table, keys + i * table->key_words);
}

bool gram_table_find(const struct gram_table *table, const uint64_t *keys, size_t count,
                     uint32_t *restrict numbers)
{
    uint32_t all_bits = 0;
    if (table->key_words == 1)
        for (size_t i = 0; i < count; i++)
            all_bits |= numbers[i] = slot_for(table, keys + i, 1)->number;
    else
        for (size_t i = 0; i < count; i++)
            all_bits |= numbers[i] =
                slot_for(table, keys + i * table->key_words, table->key_words)->number;
    return all_bits != GRAM_NONE;
}
