// The parts of a terminology that --under picks.
#pragma once

#include "base/groups.h"
#include "base/strtab.h"

// A node is a concept's id, or another name for a place, such as a tree number. Empty when zeroed.
struct hierarchy {
    struct strtab nodes;
    struct groups children, aliases;
    bool *is_picked;
};

void hierarchy_add_child(struct hierarchy *hierarchy, struct span parent, struct span child);
// To name `alias` as a root is to name `node` too. Being under `alias` is not being under `node`.
void hierarchy_add_alias(struct hierarchy *hierarchy, struct span alias, struct span node);
// Makes a node of the first of these ids, which are split by '|', and the rest its aliases.
void hierarchy_add_concept(struct hierarchy *hierarchy, struct span ids);
// Once, after the last addition: picks the roots, which are split by commas, and all below them.
// Fails if one is unknown.
void hierarchy_pick(struct hierarchy *hierarchy, struct span roots);
// Whether the concept of a terminology's row, which is its first id, was picked.
bool hierarchy_has_row(const struct hierarchy *hierarchy, struct span row);
void hierarchy_release(struct hierarchy *hierarchy);
