#include "base/groups.h"

void groups_close(struct groups *groups)
{
    const struct group_member *added = groups->added.items;
    size_t *starts = groups->starts = NEW_ARRAY(size_t, groups->count + 1);
    groups->values = NEW_ARRAY(uint32_t, groups->added.len);
    for (size_t i = 0; i < groups->added.len; i++)
        starts[added[i].group]++;
    for (size_t group = 0; group < groups->count; group++)
        starts[group + 1] += starts[group];
    // Filling each group from its end leaves its start behind.
    for (size_t i = groups->added.len; i-- > 0;)
        groups->values[--starts[added[i].group]] = added[i].value;
    free(groups->added.items);
    memset(&groups->added, 0, sizeof groups->added);
}

void groups_release(struct groups *groups)
{
    free(groups->added.items);
    free(groups->starts);
    free(groups->values);
}
