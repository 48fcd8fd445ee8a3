// A matrix in NumPy's .npy format: float16, float32 or float64, in either order and byte order.
#pragma once

#include "io/mapping.h"

#define NPY_MAGIC SPAN("\x93NUMPY")

struct npy {
    const char *name; // for messages
    size_t rows, columns;

    struct mapping file;
    const char *values;
    size_t value_bytes;
    bool big_endian, by_column;
};

// Fails unless the file has two dimensions, at least one column, and just the bytes they need.
void npy_open(struct npy *npy, const char *path);
// The same for a source that is open already, which it closes.
void npy_adopt(struct npy *npy, struct source *source);
// Writes `columns` values, which may be NaN or infinite. Thread-safe.
void npy_row(const struct npy *npy, size_t row, double *out);
void npy_part_of_row(const struct npy *npy, size_t row, size_t first, size_t count, double *out);
// Says that the row won't be read again soon, so a mapped file need not stay in memory.
void npy_forget_row(const struct npy *npy, size_t row);
void npy_close(struct npy *npy);
