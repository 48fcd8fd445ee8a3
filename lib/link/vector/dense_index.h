// The vectors of a terminology's names, in blocks, as float rows and as 8-bit codes.
//
// In a plain index the names are shuffled, so that the blocks up to any point are a fair sample of
// them all. An arranged one takes longer to build, and is searched over twice as fast, with
// the same results. Its codes are those of the rows turned to their principal axes, where the
// filter can stop early, and like names lie together in cells.
//
// Twins, such as "renal failure" and "failure, renal", are known to have the same vector. Only the
// first of them is in a block. That leaves out a third of the names of a thesaurus like MeSH.
#pragma once

#include "io/packed.h"
#include "link/vector/cells.h"
#include "link/vector/dense_codes.h"

enum {
    // No scale or error can reach this, and below it the filter's integers can't overflow.
    DENSE_SCALE_MOST = 8192
};

struct dense_block {
    double inverse_lengths[BLOCK_NAMES]; // 0 where there is no name, or the name has no vector
    uint32_t names[BLOCK_NAMES];
    float scale, error; // the error is the longest of any name's codes
};

struct dense_index {
    size_t dims, block_count;
    uint32_t name_count;
    struct section blocks, codes, rows;
    struct section twins; // uint32_t for each name: its next twin, or 0
    // Empty in a plain index.
    struct section axes;       // as from axes_find
    struct section tails;      // for each block, as the filter takes them
    struct section cells;      // for each, a struct cell of blocks
    struct section cell_means; // and the mean of its names' sketches
};

struct name_vectors {
    uint32_t name_count;
    size_t dims;
    bool worth_arranging;
    uint32_t *twins; // the index takes it over
    // Writes a name's vector, which must be finite; zeros if it has none. Called from any thread.
    void (*write)(const void *context, uint32_t name, double *vector);
    const void *context;
};

// All but the sections' data.
struct dense_index dense_index_shape(uint32_t name_count, size_t dims, size_t blocks);
size_t dense_tail_bytes(const struct dense_index *index);
void dense_index_release(struct dense_index *index);

enum {
    DENSE_INDEX_PARTS = 8
};
// Returns the number of parts that it filled in.
size_t dense_index_pack(const struct dense_index *index,
                        struct packed_part parts[DENSE_INDEX_PARTS]);
void dense_index_unpack(struct dense_index *index, const struct packed *file, uint32_t name_count,
                        size_t dims);

// The rows as codes are made from them: `turned`, once it is filled in, or themselves if plain.
const float *dense_turn(const struct dense_index *index, const float *rows, size_t count,
                        float *turned);
// Checked, if it comes from a file.
const struct dense_block *dense_block_at(const struct dense_index *index, size_t block);
