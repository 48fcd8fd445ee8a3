// The string table: numbers distinct byte strings 0, 1, 2 in the order first added.
// Empty when zeroed. Any number of threads may read one that nobody adds to.
#pragma once

#include "base/buf.h"

#define STRTAB_NONE UINT32_MAX

struct strtab {
    uint32_t count;
    struct buf bytes;
    ARRAY(size_t) ends;
    struct strtab_slot *slots;
    size_t slot_mask;
};

// The key's number. It is new if that equals `count` as it was before the call.
uint32_t strtab_add(struct strtab *table, struct span key);
// Adds the key and tells whether it is new.
bool strtab_add_new(struct strtab *table, struct span key);
uint32_t strtab_find(const struct strtab *table, struct span key);
// Empties the table in time proportional to what it held.
void strtab_clear(struct strtab *table);
void strtab_release(struct strtab *table);

// Valid until the next addition, and followed by BUF_SLACK readable bytes.
static inline struct span strtab_key(const struct strtab *table, uint32_t id)
{
    size_t start = id ? table->ends.items[id - 1] : 0;
    return (struct span){table->bytes.data + start, table->ends.items[id] - start};
}
