// A mention's gold ids, and the rules for when candidates cover them.
#pragma once

#include "link/mention/id_set.h"

#define RANK_NEVER UINT64_MAX

enum gold_kind {
    GOLD_UNANNOTATED, // empty or NA: leave the mention out
    GOLD_NO_MATCH,    // -1, -, NIL or CUI-less: no concept is right
    GOLD_IDS
};

// A field is a list of alternatives, split by '|' or as typed ("C1, C2"), and an alternative has
// parts, joined by '+'. Parts that stand for no id are dropped. Ready when zeroed.
struct gold {
    enum gold_kind kind;
    struct strtab ids;     // distinct
    ARRAY(uint32_t) parts; // numbers in `ids`, with STRTAB_NONE after each alternative
};

// `known` may be NULL. An id that it has is never split, and is spelt as it is there.
// Fails, naming `at`, if an id without its prefix could be several.
void gold_read(struct gold *gold, struct span field, const struct id_set *known, struct place at);
void gold_release(struct gold *gold);

// In the order of GOLD_MATCH_CHOICES.
enum gold_match {
    MATCH_ALL,
    MATCH_ANY,
    MATCH_PARTS // all the parts of one alternative
};
#define GOLD_MATCH_CHOICES "all|any|parts"

// The rank by which the mention is covered, given that at which each of its ids is first found.
uint64_t gold_covering_rank(const struct gold *gold, const uint64_t *found_at,
                            enum gold_match match);
