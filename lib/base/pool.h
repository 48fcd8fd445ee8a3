// Copies of text that never move, and are freed together. Empty when zeroed.
#pragma once

#include "base/buf.h"

struct pool {
    ARRAY(struct buf) blocks;
};

// The copy is followed by BUF_SLACK readable bytes.
struct span pool_keep(struct pool *pool, struct span text);
void pool_release(struct pool *pool);
