// A growing run of bytes, empty when zeroed. Growth moves the data, so spans into it go stale.
#pragma once

#include "base/alloc.h"
#include "base/diag.h"

// Bytes past the reserved end that may be read and overwritten, so kernels need no tail loop.
enum {
    BUF_SLACK = 128
};

struct buf {
    char *data;
    size_t len;
    size_t capacity;
};

void buf_grow(struct buf *buf, size_t more);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2);
void buf_release(struct buf *buf);

// Makes room for `more` bytes and returns where they go. The caller advances `len`.
static inline __attribute__((returns_nonnull)) char *buf_reserve(struct buf *buf, size_t more)
{
    if (!buf->data || buf->len + more + BUF_SLACK > buf->capacity)
        buf_grow(buf, more);
    return buf->data + buf->len;
}

static inline void buf_add_bytes(struct buf *buf, const void *bytes, size_t count)
{
    char *end = buf_reserve(buf, count);
    if (count)
        memcpy(end, bytes, count);
    buf->len += count;
}

static inline void buf_add(struct buf *buf, struct span text)
{
    buf_add_bytes(buf, text.data, text.len);
}

static inline void buf_add_char(struct buf *buf, char byte)
{
    *buf_reserve(buf, 1) = byte;
    buf->len++;
}

// Adds `text` and the tab or newline after it.
static inline void buf_add_field(struct buf *buf, struct span text, char end)
{
    buf_add(buf, text);
    buf_add_char(buf, end);
}

static inline struct span buf_span(const struct buf *buf)
{
    return (struct span){buf->data ? buf->data : "", buf->len};
}
