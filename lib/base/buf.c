#include "base/buf.h"

#include <stdio.h>

void buf_grow(struct buf *buf, size_t more)
{
    buf->data = alloc_grow(buf->data, &buf->capacity, buf->len + more + BUF_SLACK, 1);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(buf_reserve(buf, 0), BUF_SLACK, format, arguments);
    va_end(arguments);
    if (length >= BUF_SLACK) {
        va_start(arguments, format);
        vsnprintf(buf_reserve(buf, length), length + 1, format, arguments);
        va_end(arguments);
    }
    buf->len += length;
}

void buf_release(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}
