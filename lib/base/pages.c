#include "base/pages.h"

#include <sys/mman.h>

#include "base/diag.h"

enum {
    HUGE_PAGE = 2 << 20
};

// The system aligns a mapping to huge pages if its length is a multiple of them.
static size_t mapped_size(size_t bytes)
{
    return bytes < HUGE_PAGE ? MAX(bytes, 1) : (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *pages_new(size_t bytes)
{
    void *pages =
        mmap(NULL, mapped_size(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        fail("out of memory");
#ifdef MADV_HUGEPAGE
    madvise(pages, mapped_size(bytes), MADV_HUGEPAGE);
#endif
    return pages;
}

void pages_free(void *pages, size_t bytes)
{
    munmap(pages, mapped_size(bytes));
}
