// A phrase's vector: the sum of those of its units, which are its tokens or their subword units.
#pragma once

#include "link/terms/terminology.h"
#include "text/bpe.h"
#include "text/tokens.h"
#include "text/vector_file.h"

enum pool {
    POOL_SUM,
    POOL_MEAN, // has the direction of the sum, and so the same cosines
    POOL_IDF
};

// Zero it, and fill in `pool`, `bpe` and `name_count`. Threads share it.
struct phrase_vectors {
    enum pool pool;
    struct bpe bpe;
    uint32_t name_count;
    size_t dims;
    struct strtab units;
    struct section name_counts; // uint32_t for each unit: the names that have it

    // The vectors at hand. The others are read from the file when a phrase needs them.
    struct section held;
    uint32_t *held_rows; // for each unit, or STRTAB_NONE; NULL if all are held, in order
    struct vector_file file;
};

struct unit_list {
    uint32_t *items;
    size_t len, capacity;
};

// The units of every name: those of name i run from starts[i] to starts[i + 1].
struct name_units {
    struct unit_list units;
    size_t *starts;
};

// Lists the units of the names, and holds the vectors of those units; or of all, for packing.
void phrase_vectors_load(struct phrase_vectors *phrases, const char *path,
                         const struct string_list *names, bool hold_all, size_t threads,
                         struct name_units *found);
void phrase_vectors_release(struct phrase_vectors *phrases);

// One for each thread; ready when zeroed.
struct phrase_scratch {
    struct splitter splitter;     // keeps runs whole in scripts without spaces
    struct splitter run_splitter; // splits those into characters
    struct bpe_splitter bpe;
    struct buf tokens, pieces, bytes;
    struct unit_list units;
    size_t known, unknown; // units met so far
    ARRAY(float) vector;

    struct strtab split_tokens; // those that BPE has split, and where their units end
    ARRAY(size_t) split_ends;
    struct unit_list split_units;
};

// Writes `dims` values, all zero if no unit is known. The text is as fold_text needs it.
void phrase_vector(const struct phrase_vectors *phrases, struct phrase_scratch *scratch,
                   struct span text, double *sum);
void name_vector(const struct phrase_vectors *phrases, const struct name_units *found,
                 uint32_t name, double *sum);
void phrase_scratch_release(struct phrase_scratch *scratch);
