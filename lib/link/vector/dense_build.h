// Builds a dense index from its names' vectors.
#pragma once

#include "link/vector/dense_index.h"

void dense_index_build(struct dense_index *index, const struct name_vectors *source,
                       size_t threads);
