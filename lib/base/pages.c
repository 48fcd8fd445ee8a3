#include "base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/diag.h"

void pages_prefer_huge(void *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    // The advice covers whole pages, so that the mapping stays in one piece for realloc.
    size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - lead, bytes + lead, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)bytes;
#endif
}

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
    pages_prefer_huge(pages, mapped_size(bytes));
    return pages;
}

void pages_free(void *pages, size_t bytes)
{
    munmap(pages, mapped_size(bytes));
}
