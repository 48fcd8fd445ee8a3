// The list that --columns gives.
#pragma once

#include "base/buf.h"

struct column {
    struct span name;
    struct buf folded;
    size_t number; // from 1; or 0 if the name is not a number
};

struct columns {
    struct column *items;
    size_t len, capacity;
};

struct columns columns_parse(const char *list);
void columns_release(struct columns *columns);
