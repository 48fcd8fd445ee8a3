// Ids, found as people type them: D001260 for MESH:D001260, and the other way round.
#pragma once

#include "link/terms/terminology.h"

// Empty when zeroed. Ids are numbered in the order first added.
struct id_set {
    struct strtab ids;
    // An id's tail follows its last colon. The ids with one tail form a chain.
    struct strtab tails;
    ARRAY(uint32_t) last_with_tail, previous;
};

uint32_t id_set_add(struct id_set *set, struct span id);
// The id as typed, else the one that differs from it only by a prefix that one of the two lacks, by
// the case of a prefix, or by '_' for its colon; else STRTAB_NONE. Fails, naming `at`, if several
// fit.
uint32_t id_set_find(const struct id_set *set, struct span typed, struct place at);
void id_set_clear(struct id_set *set);
void id_set_release(struct id_set *set);
