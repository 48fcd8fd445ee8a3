#include "link/mention/gold.h"

static bool next_part(struct span *alternative, struct span *id)
{
    if (!alternative->data)
        return false;
    // A '+' with nothing after it joins nothing, as in C++ or Ca2+ from a word list.
    *id = span_trim(*alternative);
    if (span_ends_with(*id, SPAN("+"))) {
        *alternative = (struct span){0};
        return true;
    }
    while (span_split(alternative, '+', id)) {
        *id = span_trim(*id);
        if (id->len && !span_is(*id, "-1"))
            return true;
    }
    return false;
}

void gold_ids(struct span field, struct strtab *ids)
{
    strtab_clear(ids);
    for (struct span alternative, id; span_split(&field, '|', &alternative);)
        while (next_part(&alternative, &id))
            strtab_add(ids, id);
}

size_t gold_find_whole(struct span alternative, const struct strtab *ids, uint64_t rank,
                       uint64_t *found_at)
{
    size_t found = 0;
    for (struct span id; next_part(&alternative, &id);) {
        uint64_t *at = &found_at[strtab_find(ids, id)];
        found += *at == RANK_NEVER;
        *at = MIN(*at, rank);
    }
    return found;
}

uint64_t gold_covering_rank(struct span field, const struct strtab *ids, const uint64_t *found_at,
                            enum gold_match match)
{
    uint64_t first_id = RANK_NEVER, last_id = 0, first_alternative = RANK_NEVER;
    for (struct span alternative, id; span_split(&field, '|', &alternative);) {
        uint64_t last_part = 0;
        while (next_part(&alternative, &id)) {
            uint64_t rank = found_at[strtab_find(ids, id)];
            first_id = MIN(first_id, rank);
            last_part = MAX(last_part, rank);
        }
        last_id = MAX(last_id, last_part);
        if (last_part)
            first_alternative = MIN(first_alternative, last_part);
    }
    return match == MATCH_ALL ? last_id : match == MATCH_ANY ? first_id : first_alternative;
}
