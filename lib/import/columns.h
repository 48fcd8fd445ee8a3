// The list that --columns gives.
#pragma once

#include "base/buf.h"

struct wanted_column {
    struct span name;
    struct buf folded;
    size_t number; // from 1; or 0 if the name is not a number
};

struct wanted_columns {
    struct wanted_column *items;
    size_t len, capacity;
};

struct wanted_columns columns_parse(const char *list);
void columns_release(struct wanted_columns *columns);
