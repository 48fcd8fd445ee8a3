// A mention's gold ids, and the rules for when candidates cover them.
#pragma once

#include "base/strtab.h"

#define RANK_NEVER UINT64_MAX

// In the order of GOLD_MATCH_CHOICES.
enum gold_match {
    MATCH_ALL,
    MATCH_ANY,
    MATCH_PARTS // '|' splits alternatives, and '+' the parts of one
};
#define GOLD_MATCH_CHOICES "all|any|parts"

// Empties `ids`, then adds the distinct ids of a gold field. "-1" stands for none.
void gold_ids(struct span field, struct strtab *ids);
// One of a field's alternatives is an id as it stands, '+' and all, so its parts are found at
// `rank`. Returns how many were not found before.
size_t gold_find_whole(struct span alternative, const struct strtab *ids, uint64_t rank,
                       uint64_t *found_at);
// The rank by which the mention is covered, given that at which each of its `ids` is first found.
uint64_t gold_covering_rank(struct span field, const struct strtab *ids, const uint64_t *found_at,
                            enum gold_match match);
