// The coverage report: a row for each cut-off, over all mentions and over distinct ones.
#pragma once

#include "base/number.h"
#include "link/coverage/outcomes.h"

enum {
    ALL_MENTIONS,
    DISTINCT_MENTIONS,
    POPULATIONS
};

struct cutoff {
    uint64_t k; // unused where the cut-offs are thresholds
    struct {
        uint64_t covered, candidates;
        unsigned __int128 squares;
    } sums[POPULATIONS];
    double reciprocal_ranks;
};

struct coverage_table {
    ARRAY(struct cutoff) cutoffs;
    ARRAY(double) thresholds; // one for each cut-off, or none
    bool fits_lists;          // no cut-offs were given: powers of two, then the whole list
    uint64_t mentions[POPULATIONS];
    uint64_t coverable[POPULATIONS]; // by the terminology
};

// From the lists, split by commas, of -k and of --min; either or both may be NULL.
void coverage_table_init(struct coverage_table *table, const char *ks, const char *thresholds);
void coverage_table_add(struct coverage_table *table, const struct outcome *outcome,
                        uint64_t covering_rank, bool coverable, bool repeated);
void coverage_table_write(const struct coverage_table *table, uint64_t longest_list,
                          bool with_ceiling, struct score_format format, struct buf *out);
void coverage_table_release(struct coverage_table *table);

#define COVERAGE_TABLE_HEADER                                                               \
    "cutoff\tcoverage\tmean\tsd\tcoverage_distinct\tmean_distinct\tsd_distinct\tmentions\t" \
    "mentions_distinct\tmrr\n"
