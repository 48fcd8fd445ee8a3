#include "base/strtab.h"

#include "base/hash.h"

enum {
    FIRST_SLOTS = 16
};

struct strtab_slot {
    uint32_t hash;
    uint32_t id_plus_one;
};

static struct strtab_slot *probe(const struct strtab *table, struct span key, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        struct strtab_slot *slot = &table->slots[at & table->slot_mask];
        if (!slot->id_plus_one ||
            (slot->hash == hash && span_equal(strtab_key(table, slot->id_plus_one - 1), key)))
            return slot;
    }
}

static void grow(struct strtab *table)
{
    if (table->count >= INT32_MAX)
        fail("more than %d distinct strings", INT32_MAX);
    size_t old_size = table->slots ? table->slot_mask + 1 : 0;
    size_t mask = MAX(old_size * 2, FIRST_SLOTS) - 1;
    struct strtab_slot *slots = NEW_ARRAY(struct strtab_slot, mask + 1);
    for (size_t i = 0; i < old_size; i++) {
        if (!table->slots[i].id_plus_one)
            continue;
        size_t at = table->slots[i].hash;
        while (slots[at & mask].id_plus_one)
            at++;
        slots[at & mask] = table->slots[i];
    }
    free(table->slots);
    table->slots = slots;
    table->slot_mask = mask;
}

uint32_t strtab_add(struct strtab *table, struct span key)
{
    if (table->count >= table->slot_mask / 2)
        grow(table);
    uint32_t hash = (uint32_t)hash_bytes(key.data, key.len, 0);
    struct strtab_slot *slot = probe(table, key, hash);
    if (!slot->id_plus_one) {
        buf_add(&table->bytes, key);
        ARRAY_PUSH(table->ends, table->bytes.len);
        *slot = (struct strtab_slot){hash, ++table->count};
    }
    return slot->id_plus_one - 1;
}

bool strtab_add_new(struct strtab *table, struct span key)
{
    uint32_t before = table->count;
    return strtab_add(table, key) == before;
}

uint32_t strtab_find(const struct strtab *table, struct span key)
{
    if (!table->count)
        return STRTAB_NONE;
    return probe(table, key, (uint32_t)hash_bytes(key.data, key.len, 0))->id_plus_one - 1;
}

void strtab_clear(struct strtab *table)
{
    if (table->slot_mask / 16 > table->count + FIRST_SLOTS)
        strtab_release(table);
    else if (table->count)
        memset(table->slots, 0, (table->slot_mask + 1) * sizeof *table->slots);
    table->count = 0;
    table->bytes.len = table->ends.len = 0;
}

void strtab_release(struct strtab *table)
{
    buf_release(&table->bytes);
    free(table->ends.items);
    free(table->slots);
    *table = (struct strtab){0};
}
