// Numbers sorted into numbered groups, each in the order added. Empty when zeroed.
#pragma once

#include "base/alloc.h"

struct group_member {
    uint32_t group, value;
};

struct groups {
    ARRAY(struct group_member) added;
    size_t count;
    size_t *starts;
    uint32_t *values;
};

struct group {
    const uint32_t *values;
    size_t len;
};

static inline void groups_add(struct groups *groups, uint32_t group, uint32_t value)
{
    ARRAY_PUSH(groups->added, (struct group_member){group, value});
    groups->count = MAX(groups->count, (size_t)group + 1);
}

// Once, after the last addition and before the first reading.
void groups_close(struct groups *groups);
void groups_release(struct groups *groups);

// A group to which nothing was added, whatever its number, is empty.
static inline struct group group_at(const struct groups *groups, size_t group)
{
    if (group >= groups->count)
        return (struct group){groups->values, 0};
    size_t start = groups->starts[group];
    return (struct group){groups->values + start, groups->starts[group + 1] - start};
}
