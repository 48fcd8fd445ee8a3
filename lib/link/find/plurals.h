// English plurals, allowed for by giving a word and its other number one place in a vocabulary.
#pragma once

#include "io/flat.h"

// The number of the vocabulary's word that stands for this folded one, or STRTAB_NONE: its
// singular; else the word itself; else what stands for its plural.
uint32_t find_in_either_number(const struct flat_table *vocabulary, struct span word);
