// Word vectors as they are published: word2vec's binary and text forms, fastText's .vec and GloVe.
// Opening one lists its keys; a vector is read only when it is asked for.
#pragma once

#include "base/strtab.h"
#include "io/rereader.h"

struct vector_file {
    const char *name;
    size_t dims;
    uint64_t checksum; // of the keys and values that stand

    bool binary;
    struct rereader *input;
    ARRAY(struct vector_place) places;
};

// Adds the folded keys to the empty `keys`; their numbers there name the vectors.
void vector_file_open(struct vector_file *file, const char *path, bool keep_case,
                      struct strtab *keys);
// False if a value is not a finite number. Thread-safe, with a buffer for each thread.
bool vector_file_read(const struct vector_file *file, uint32_t key, struct buf *scratch,
                      float *vector);
// Reports that.
_Noreturn void vector_file_fail(const struct vector_file *file, uint32_t key);
void vector_file_close(struct vector_file *file);
