// The slow part of building an arranged index: its axes, and an order with like names together.
#pragma once

#include "link/vector/dense_index.h"

// Fills in the index's axes and cells, and reorders the names. It does nothing if the vectors are
// too few, too short, too long or too evenly spread to gain by it.
void dense_arrange(struct dense_index *index, const struct name_vectors *source, uint32_t *names,
                   size_t count, size_t threads);

// A row that has been turned to the axes, in the form that cells are found and compared in.
void dense_sketch(struct learnt_vector *sketch, const float *turned, size_t width);
