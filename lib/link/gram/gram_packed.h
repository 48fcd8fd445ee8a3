// A gram index as sections of a packed file, which holds at most one of n-grams and one of
// skip-grams.
#pragma once

#include "link/gram/gram_index.h"

// Those of n-grams must be weighted.
void gram_packed_write(const char *path, const struct terminology *terms,
                       const struct gram_index *indexes, size_t count);
// False if the file has no index of that kind.
bool gram_packed_spec(struct gram_spec *spec, const struct packed *file, bool is_skip);
// For a spec from the file. Postings are read only as searches reach them.
void gram_packed_open(struct gram_index *index, const struct terminology *terms,
                      const struct gram_spec *spec, bool weighted);
