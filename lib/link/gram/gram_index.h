// An inverted index from grams to the names that hold them. A gram's first, second, third
// occurrence in a name is a feature of its own, so multisets of grams become sets of features.
// lexpipe-index(5) describes the arrays.
//
// Postings name slots. A slot is one name or, in a bundled index, BUNDLE_NAMES neighbours, and has
// the features of them all. Its count is then only a bound, but a search sweeps a quarter as much,
// and few bundles reach a need that none of their names does. Those are counted name by name.
#pragma once

#include "link/terms/terminology.h"
#include "simd/tally.h"
#include "text/gram_table.h"
#include "text/grams.h"

// Closes each list of slots, LIST_ENDS times, so that a search can look ahead.
#define LIST_END UINT32_MAX
enum {
    LIST_ENDS = 4,
    BUNDLE_SHIFT = 2,
    BUNDLE_NAMES = 1 << BUNDLE_SHIFT
};

struct gram_feature {
    uint64_t offset; // in `postings`, in 32-bit words
    uint32_t name_count;
    uint32_t is_bitmap : 1; // else an ascending list
    uint32_t repeats : 31;  // names that have it, after the first in their slot
};

// The names from `first` to the next run's have `size` grams each.
struct size_run {
    uint32_t first, size;
};

struct gram_index {
    struct gram_spec spec;
    uint32_t name_count;
    unsigned slot_shift; // 0, or BUNDLE_SHIFT
    struct gram_table grams;
    const uint32_t *first_features; // gram g has those from [g] up to [g + 1]
    const struct gram_feature *features;
    struct section postings;
    const struct size_run *runs; // and one more, which starts at name_count
    size_t run_count;
    uint32_t *line_runs; // the run of each line's first name
    // Only if bundled: the names' features plus 1, in rows of one from each name of the bundle,
    // filled up with 0; and each bundle's first row, in 64 bits.
    struct section rows, row_starts;
    // Only if weighted: the length of each name's tf-idf vector, and the least in each line.
    const double *norms;
    double *least_norms;
};

// Any valid UTF-8 strings will do, and a name is a position among them. Searches need them in
// order of length, except by tf-idf, which is only faster for it. `weighted` allows that search.
void gram_index_build(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool weighted, size_t threads);

enum gram_traits {
    GRAM_WEIGHTED = 1,
    GRAM_BUNDLED = 2 // never with GRAM_WEIGHTED
};
// The same in two steps. After the first, the index's arrays have their places and sizes, but the
// large ones take no memory yet. The second fills them, and frees the build.
struct gram_build *gram_build_start(struct gram_index *index, const struct gram_spec *spec,
                                    const struct string_list *names, unsigned traits,
                                    size_t threads);
void gram_build_finish(struct gram_build *build);
void gram_index_release(struct gram_index *index);

static inline size_t gram_index_slots(const struct gram_index *index)
{
    return ((size_t)index->name_count + (1U << index->slot_shift) - 1) >> index->slot_shift;
}

static inline size_t gram_index_lines(const struct gram_index *index)
{
    return (gram_index_slots(index) + LINE_NAMES - 1) / LINE_NAMES;
}

static inline size_t gram_index_line_names(const struct gram_index *index)
{
    return (size_t)LINE_NAMES << index->slot_shift;
}

static inline uint32_t gram_feature_slots(const struct gram_feature *feature)
{
    return feature->name_count - feature->repeats;
}

static inline size_t gram_index_feature_count(const struct gram_index *index)
{
    return index->first_features[index->grams.count];
}

// The bytes of a feature in a bundle's row.
static inline size_t gram_index_cell_bytes(const struct gram_index *index)
{
    return gram_index_feature_count(index) <= UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
}

static inline const void *gram_index_postings(const struct gram_index *index,
                                              const struct gram_feature *feature)
{
    return index->postings.data + feature->offset * sizeof(uint32_t);
}

// Call it before using postings that come from a file.
void gram_index_check(const struct gram_index *index, const struct gram_feature *feature);
// The square of the idf of a gram that so many names hold. It is rounded so that a sum of hundreds
// of them is exact, and so the same in any order.
double gram_index_weight(const struct gram_index *index, uint32_t name_count);

// The steps that building shares with reading a TSV index.

// Sets the spec, the names' number and sizes, and an empty table of grams.
void gram_index_start(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool bundled);
// Takes over the arrays, with only the counts set in a feature. Returns the postings to fill in.
uint32_t *gram_index_lay_out(struct gram_index *index, const uint32_t *first_features,
                             struct gram_feature *features);
void gram_index_end_lists(const struct gram_index *index);
// What each feature adds to the squared norm of a name that has it. The caller frees it.
double *gram_index_norm_terms(const struct gram_index *index);
// Takes over the runs, and finds each line's.
void gram_index_set_runs(struct gram_index *index, const struct size_run *runs, size_t count);
// Takes over the norms, and finds each line's least.
void gram_index_set_norms(struct gram_index *index, const double *norms);
