// The UMLS file MRSTY.RRF, which gives each concept its semantic types.
#pragma once

#include "base/strtab.h"

// Adds the concepts that have one of the `wanted` types, which are split by commas: each is an id
// such as T047, or a name. Fails if the file has no such type.
void semantic_types_pick(const char *path, struct span wanted, struct strtab *concepts);
