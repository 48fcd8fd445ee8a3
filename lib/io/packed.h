// The mapped container: named sections of bytes, checked block by block as they are reached.
// lexpipe-index(5) gives the layout.
#pragma once

#include <stdatomic.h>

#include "io/mapping.h"

#define PACKED_MAGIC SPAN("\x89LEXPIPE")

enum {
    PACKED_BLOCK = 4096,
    PACKED_NAME_BYTES = 16
};

// An array in a packed file, or, with no file, in memory: searches read both through section_at.
// A section of a file starts on 64 bytes, and is followed by BUF_SLACK readable ones.
struct section {
    const char *data;
    size_t size;
    const struct packed *file;
};

struct packed {
    const char *name;
    uint32_t version;
    struct mapping bytes;
    size_t checked_size;   // the bytes that the block checksums cover
    atomic_uchar *checked; // for each block
};

// For writing. Names have at most PACKED_NAME_BYTES - 1 bytes.
struct packed_part {
    const char *name;
    const void *data;
    size_t size;
};

// Replaces the file only once it is whole.
void packed_write(const char *path, const char *kind, uint32_t version,
                  const struct packed_part *parts, size_t count);
// The same in steps, so that the parts need not all be in memory at once: their names and sizes,
// then their data, in that order and any number at a time.
struct packed_writer *packed_begin(const char *path, const char *kind, uint32_t version,
                                   const struct packed_part *parts, size_t count);
void packed_put(struct packed_writer *writer, const struct packed_part *parts, size_t count);
void packed_end(struct packed_writer *writer);

// Maps the source, or reads it if it is a pipe, and closes it. Fails unless the file is of this
// kind, in a version from 1 to `newest_version`.
struct packed *packed_open(struct source *source, const char *kind, uint32_t newest_version);
void packed_close(struct packed *file);
bool packed_has(const struct packed *file, const char *name);
// Fails if there is none.
struct section packed_section(const struct packed *file, const char *name);
// For contents that pass their checksums but make no sense.
_Noreturn void packed_fail(const struct packed *file, const char *cause);
void packed_check_block(const struct packed *file, size_t block);

// The bytes at `offset`, once they are known to be inside the section and undamaged. Thread-safe.
static inline const void *section_at(const struct section *section, size_t offset, size_t size)
{
    const struct packed *file = section->file;
    if (file) {
        if (offset > section->size || size > section->size - offset)
            packed_fail(file, "an offset points outside its section");
        size_t start = (size_t)(section->data - file->bytes.data) + offset;
        for (size_t block = start / PACKED_BLOCK; block * PACKED_BLOCK < start + size; block++)
            if (!atomic_load_explicit(&file->checked[block], memory_order_relaxed))
                packed_check_block(file, block);
    }
    return section->data + offset;
}

// `count` items of an array of `type`, from item `first`.
#define SECTION_ITEMS(section, type, first, count)                     \
    ((const type *)section_at(section, (size_t)(first) * sizeof(type), \
                              (size_t)(count) * sizeof(type)))
