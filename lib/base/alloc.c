#include "base/alloc.h"

#include "base/diag.h"
#include "base/pages.h"

enum {
    CACHE_LINE = 64
};

static size_t bytes_for(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX - CACHE_LINE)
        fail("out of memory");
    return MAX(bytes, 1);
}

static void *checked(void *memory, size_t bytes)
{
    if (!memory)
        fail("out of memory");
    if (bytes >= 2 * (size_t)HUGE_PAGE)
        pages_prefer_huge(memory, bytes);
    return memory;
}

void *alloc_zeroed(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(calloc(1, bytes), bytes);
}

void *alloc_resize(void *array, size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(realloc(array, bytes), bytes);
}

void *alloc_aligned(size_t count, size_t size)
{
    size_t bytes = (bytes_for(count, size) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return memset(checked(aligned_alloc(CACHE_LINE, bytes), bytes), 0, bytes);
}

char *alloc_string(struct span text)
{
    char *string = alloc_zeroed(text.len + 1, 1);
    return text.len ? memcpy(string, text.data, text.len) : string;
}

void *alloc_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    *capacity = MAX(needed, *capacity * 2 + 8);
    return alloc_resize(array, *capacity, size);
}
