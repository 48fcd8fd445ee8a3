// Copies one string table into another, as it is or in byte order.
#pragma once

#include "base/strtab.h"

// Adds the keys of `more`, and returns each one's number in `table`. Free it.
uint32_t *strtab_add_all(struct strtab *table, const struct strtab *more);
// Adds the keys to `sorted`, which is empty, and returns each one's number there. Free it.
uint32_t *strtab_sorted_copy(const struct strtab *table, struct strtab *sorted);
