// A file for data that does not fit in memory. Every failure ends the tool.
#pragma once

#include "base/buf.h"

struct temporary {
    int fd;
    uint64_t size;
    const char *folder;
};

// In $TMPDIR, else /tmp. It has no name, so it never outlives the process.
void temporary_open(struct temporary *file);
void temporary_append(struct temporary *file, struct span bytes);
void temporary_read(const struct temporary *file, uint64_t offset, void *out, size_t count);
void temporary_close(struct temporary *file);
