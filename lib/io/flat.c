#include "io/flat.h"

#include "base/hash.h"

// Open addressing: a key starts at the slot that its hash gives, and goes on to the first free one.
struct flat_slot {
    uint32_t hash, number_plus_one;
};

struct section flat_array(void *items, size_t count, size_t item_size)
{
    return (struct section){alloc_resize(items, count * item_size + BUF_SLACK, 1),
                            count * item_size, NULL};
}

void flat_release(struct section *section)
{
    if (!section->file)
        free((void *)section->data);
    *section = (struct section){0};
}

// The starts of `count` pieces and the end of the last, from the first `given` of their ends.
static struct section starts_of(const size_t *ends, size_t given, size_t count)
{
    if (given && ends[given - 1] > UINT32_MAX)
        fail("a table would pass the limit of 4 Gi items");
    uint32_t *starts = NEW_ARRAY(uint32_t, count + 1);
    for (size_t i = 0; i < count; i++)
        starts[i + 1] = i < given ? (uint32_t)ends[i] : starts[i];
    return flat_array(starts, count + 1, sizeof *starts);
}

struct flat_lists flat_lists_of(struct groups *groups, size_t count)
{
    groups_close(groups);
    struct flat_lists lists = {
        starts_of(groups->starts + 1, groups->count, count),
        flat_array(groups->values, groups->starts[groups->count], sizeof(uint32_t)),
    };
    free(groups->starts);
    *groups = (struct groups){0};
    return lists;
}

struct flat_table flat_table_of(struct strtab *table)
{
    size_t slot_count = 1;
    while (slot_count <= table->count + (size_t)table->count / 2)
        slot_count *= 2;
    struct flat_slot *slots = NEW_ARRAY(struct flat_slot, slot_count);
    for (uint32_t number = 0; number < table->count; number++) {
        struct span key = strtab_key(table, number);
        uint32_t hash = (uint32_t)hash_bytes(key.data, key.len, 0);
        size_t at = hash;
        while (slots[at & (slot_count - 1)].number_plus_one)
            at++;
        slots[at & (slot_count - 1)] = (struct flat_slot){hash, number + 1};
    }
    struct flat_table flat = {
        starts_of(table->ends.items, table->count, table->count),
        flat_array(table->bytes.data, table->bytes.len, 1),
        flat_array(slots, slot_count, sizeof *slots),
    };
    table->bytes = (struct buf){0};
    strtab_release(table);
    return flat;
}

uint32_t flat_find(const struct flat_table *table, struct span key)
{
    uint32_t hash = (uint32_t)hash_bytes(key.data, key.len, 0);
    size_t slot_count = table->slots.size / sizeof(struct flat_slot);
    for (size_t step = 0; step < slot_count; step++) {
        struct flat_slot slot =
            *FLAT_ITEM(&table->slots, struct flat_slot, (hash + step) & (slot_count - 1));
        if (!slot.number_plus_one)
            break;
        if (slot.hash == hash && span_equal(flat_key(table, slot.number_plus_one - 1), key))
            return slot.number_plus_one - 1;
    }
    return STRTAB_NONE;
}
