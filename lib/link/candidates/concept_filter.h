// Once a concept's best name is known, its other names are of no use to --per-concept. A deeper
// search that passes over them is not crowded out by a concept with thousands.
#pragma once

#include "link/terms/terminology.h"

// Ready when zeroed and given its terminology. One for each thread.
struct concept_filter {
    const struct terminology *terms;
    uint32_t *numbers; // by name: 0 until it is first met, and then its concept's number plus 1
    struct strtab concepts;
    ARRAY(uint32_t) best_names; // by that number: 0, or the best name plus 1
    ARRAY(uint32_t) settled;    // the concepts that have one
};

// The name is the best of its concept, unless that has one already.
void concept_filter_settle(struct concept_filter *filter, uint32_t name);
// Forgets the best names.
void concept_filter_clear(struct concept_filter *filter);
void concept_filter_release(struct concept_filter *filter);
uint32_t concept_filter_meet(struct concept_filter *filter, uint32_t name);

// Some name must have been settled before.
static inline bool concept_filter_admits(struct concept_filter *filter, uint32_t name)
{
    uint32_t number = filter->numbers[name];
    number = number ? number - 1 : concept_filter_meet(filter, name);
    uint32_t best = filter->best_names.items[number];
    return !best || best == name + 1;
}
