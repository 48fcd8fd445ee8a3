// The best k concepts, in one search. The search lets its hits pile up, and has them cut back now
// and then to the names that stand for those concepts. So a concept with thousands of names can't
// crowd out the rest.
#pragma once

#include "base/topk.h"
#include "link/terms/terminology.h"

// One for each thread. It keeps nothing of a query between calls.
struct concept_cut *concept_cut_new(const struct terminology *terms, size_t k);
void concept_cut_free(struct concept_cut *cut);

// How many names a search should expect to look at for the k concepts.
size_t concept_cut_depth(const struct concept_cut *cut);
// How many hits may pile up between cuts.
size_t concept_cut_pile(const struct concept_cut *cut);

// `best` was started with TOPK_ALL. Leaves in it, best first, the best name of each of the best k
// concepts. If there are so many, it raises the floor to the last and returns true.
bool concept_cut_hits(struct concept_cut *cut, struct topk *best);
