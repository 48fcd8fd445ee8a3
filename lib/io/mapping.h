// A whole input as bytes: mapped if it is a plain file, else read.
#pragma once

#include "io/source.h"

struct mapping {
    const char *data; // on a cache line
    size_t size;
    bool mapped;
};

// Closes the source, from which nothing may have been read.
void mapping_open(struct mapping *mapping, struct source *source);
void mapping_close(struct mapping *mapping);
