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
// The rank by which the mention is covered, given that at which each of its `ids` is first found.
uint64_t gold_covering_rank(struct span field, const struct strtab *ids, const uint64_t *found_at,
                            enum gold_match match);
