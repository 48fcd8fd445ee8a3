// Memory for large arrays that are read all over: zeroed, aligned to a page, and on huge pages
// where the system has them, which saves most page faults and TLB misses.
#pragma once

#include <stddef.h>

enum {
    HUGE_PAGE = 2 << 20
};

// Advice for any memory; a refusal does no harm.
void pages_prefer_huge(void *memory, size_t bytes);

// Unlike alloc_aligned, it touches no page, so threads that fill the array share that cost.
void *pages_new(size_t bytes) __attribute__((malloc, returns_nonnull));
// `bytes` is as it was given to pages_new.
void pages_free(void *pages, size_t bytes);
