// Puts a string table in byte order.
#pragma once

#include "base/strtab.h"

// Adds the keys to `sorted`, which is empty, and returns each one's number there. Free it.
uint32_t *strtab_sorted_copy(const struct strtab *table, struct strtab *sorted);
