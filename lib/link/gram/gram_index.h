// An inverted index from grams to the names that hold them. A gram's first, second, third
// occurrence in a name is a feature of its own, so multisets of grams become sets of features.
// lexpipe-index(5) describes the arrays.
#pragma once

#include "link/terms/terminology.h"
#include "simd/tally.h"
#include "text/gram_table.h"
#include "text/grams.h"

// Closes each list of names, LIST_ENDS times, so that a search can look ahead.
#define LIST_END UINT32_MAX
enum {
    LIST_ENDS = 4
};

struct gram_feature {
    uint64_t offset; // in `postings`, in 32-bit words
    uint32_t name_count;
    uint32_t is_bitmap; // else an ascending list
};

// The names from `first` to the next run's have `size` grams each.
struct size_run {
    uint32_t first, size;
};

struct gram_index {
    struct gram_spec spec;
    uint32_t name_count;
    struct gram_table grams;
    const uint32_t *first_features; // gram g has those from [g] up to [g + 1]
    const struct gram_feature *features;
    struct section postings;
    const struct size_run *runs; // and one more, which starts at name_count
    size_t run_count;
    uint32_t *line_runs; // the run of each line's first name
    // Only if weighted: the length of each name's tf-idf vector, and the least in each line.
    const double *norms;
    double *least_norms;
};

// Any valid UTF-8 strings will do, and a name is a position among them. Searches need them in
// order of length, except by tf-idf, which is only faster for it. `weighted` allows that search.
void gram_index_build(struct gram_index *index, const struct gram_spec *spec,
                      const struct string_list *names, bool weighted, size_t threads);
void gram_index_release(struct gram_index *index);

static inline size_t gram_index_lines(const struct gram_index *index)
{
    return ((size_t)index->name_count + LINE_NAMES - 1) / LINE_NAMES;
}

static inline size_t gram_index_feature_count(const struct gram_index *index)
{
    return index->first_features[index->grams.count];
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
                      const struct string_list *names);
// Takes over the arrays, with only `name_count` set in a feature. Returns the postings to fill in.
uint32_t *gram_index_lay_out(struct gram_index *index, const uint32_t *first_features,
                             struct gram_feature *features);
// What each feature adds to the squared norm of a name that has it. The caller frees it.
double *gram_index_norm_terms(const struct gram_index *index);
// Takes over the runs, and finds each line's.
void gram_index_set_runs(struct gram_index *index, const struct size_run *runs, size_t count);
// Takes over the norms, and finds each line's least.
void gram_index_set_norms(struct gram_index *index, const double *norms);
