#include "base/pool.h"

enum {
    BLOCK_BYTES = 1 << 20
};

struct span pool_keep(struct pool *pool, struct span text)
{
    struct buf *block = pool->blocks.len ? &pool->blocks.items[pool->blocks.len - 1] : NULL;
    if (!block || block->len + text.len + BUF_SLACK > block->capacity) {
        ARRAY_PUSH(pool->blocks, (struct buf){0});
        block = &pool->blocks.items[pool->blocks.len - 1];
        buf_reserve(block, MAX(text.len, BLOCK_BYTES));
    }
    buf_add(block, text);
    return span_skip(buf_span(block), block->len - text.len);
}

void pool_release(struct pool *pool)
{
    for (size_t i = 0; i < pool->blocks.len; i++)
        buf_release(&pool->blocks.items[i]);
    free(pool->blocks.items);
}
