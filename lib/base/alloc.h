// Allocation that succeeds or fails the tool. Everything is released with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

#include "base/span.h"

void *alloc_zeroed(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *alloc_resize(void *array, size_t count, size_t size) __attribute__((returns_nonnull));
// Zeroed, on a cache line, and rounded up to whole lines: for vector kernels.
void *alloc_aligned(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
char *alloc_string(struct span text) __attribute__((malloc, returns_nonnull));
void *alloc_grow(void *array, size_t *capacity, size_t needed, size_t size)
    __attribute__((returns_nonnull));

#define NEW(type) ((type *)alloc_zeroed(1, sizeof(type)))
#define NEW_ARRAY(type, count) ((type *)alloc_zeroed(count, sizeof(type)))

// A growing array, empty when zeroed: ARRAY(struct hit) hits = {0}; ... free(hits.items);
#define ARRAY(type)           \
    struct {                  \
        type *items;          \
        size_t len, capacity; \
    }

#define ARRAY_RESERVE(array, needed)                                                               \
    ((needed) > (array).capacity || !(array).items                                                 \
         ? (void)((array).items =                                                                  \
                      alloc_grow((array).items, &(array).capacity, needed, sizeof *(array).items)) \
         : (void)0)

#define ARRAY_PUSH(array, ...)                                                          \
    (ARRAY_RESERVE(array, (array).len + 1), (array).items[(array).len] = (__VA_ARGS__), \
     (array).len++)
