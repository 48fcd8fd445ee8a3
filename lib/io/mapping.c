#include "io/mapping.h"

#include <sys/mman.h>

void mapping_open(struct mapping *mapping, struct source *source)
{
    uint64_t size;
    int fd = source_plain_file(source, &size);
    if (fd >= 0 && size) {
        *mapping = (struct mapping){mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0), size, true};
        if (mapping->data == MAP_FAILED)
            fail_errno(source_name(source));
    } else {
        struct buf bytes = {0};
        size = source_append(source, &bytes, SIZE_MAX);
        *mapping = (struct mapping){memcpy(alloc_aligned(size, 1), bytes.data, size), size, false};
        buf_release(&bytes);
    }
    source_close(source);
}

void mapping_close(struct mapping *mapping)
{
    if (mapping->mapped)
        munmap((void *)mapping->data, mapping->size);
    else
        free((void *)mapping->data);
    *mapping = (struct mapping){0};
}
