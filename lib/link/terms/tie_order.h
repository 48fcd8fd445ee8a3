// Sorts folded names into tie order: fewer code points, then byte order. Equal ones keep their
// order.
#pragma once

#include "base/span.h"

// Each item is `item_size` bytes and starts with its name as a span, which has no NUL and is
// followed by 8 readable bytes. Returns the items' numbers in order; the caller frees them.
uint32_t *tie_order(const void *items, size_t count, size_t item_size, size_t threads);
