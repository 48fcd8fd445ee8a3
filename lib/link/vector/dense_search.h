// Exact top-k by cosine, for a batch of queries in one pass over a dense index. The 8-bit filter
// rules out names that can't reach a query's floor, and the rest are scored in float.
#pragma once

#include "link/candidates/concept_cut.h"
#include "link/vector/dense_index.h"

// One for each thread.
struct dense_search *dense_search_new(const struct dense_index *index);
void dense_search_free(struct dense_search *search);

// Adds one of up to DENSE_QUERIES_MOST queries. The vector is finite, and matches nothing if it is
// all zeros. `best` has just been started; `cut` is NULL, or as in a struct query.
void dense_search_add(struct dense_search *search, const double *vector, struct topk *best,
                      struct concept_cut *cut);
// Leaves each query's hits in its `best`, best first, and empties the batch.
void dense_search_run(struct dense_search *search);
