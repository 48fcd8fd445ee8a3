// Lists and string tables as flat arrays, which serve alike in memory and as sections of a packed
// file. Opening one reads nothing, and whatever a file holds, a reading fails or stays in bounds.
#pragma once

#include "base/groups.h"
#include "base/strtab.h"
#include "io/packed.h"

// Takes over an array from the heap. flat_release frees it, and leaves a file's section alone.
struct section flat_array(void *items, size_t count, size_t item_size);
void flat_release(struct section *section);

#define FLAT_ARRAY(array) flat_array((array).items, (array).len, sizeof *(array).items)
#define FLAT_ITEM(section, type, number) SECTION_ITEMS(section, type, number, 1)

// Numbered lists of numbers.
struct flat_lists {
    struct section starts, values;
};

// Closes the groups and takes them over. There will be `count` lists.
struct flat_lists flat_lists_of(struct groups *groups, size_t count);

static inline struct group flat_list(const struct flat_lists *lists, uint32_t number)
{
    const uint32_t *starts = SECTION_ITEMS(&lists->starts, uint32_t, number, 2);
    uint32_t length = starts[1] - starts[0];
    return (struct group){SECTION_ITEMS(&lists->values, uint32_t, starts[0], length), length};
}

// Distinct strings, numbered as in the table that they came from.
struct flat_table {
    struct section starts, bytes, slots;
};

// Takes the table over, and leaves it empty.
struct flat_table flat_table_of(struct strtab *table);
// The key's number, or STRTAB_NONE.
uint32_t flat_find(const struct flat_table *table, struct span key);

static inline struct span flat_key(const struct flat_table *table, uint32_t number)
{
    const uint32_t *starts = SECTION_ITEMS(&table->starts, uint32_t, number, 2);
    uint32_t length = starts[1] - starts[0];
    return (struct span){section_at(&table->bytes, starts[0], length), length};
}
