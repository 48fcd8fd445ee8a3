// The coverage report: a row for each cut-off, over all mentions and over distinct ones.
#pragma once

#include "link/coverage/cutoffs.h"
#include "link/coverage/outcomes.h"
#include "text/fold.h"

enum {
    ALL_MENTIONS,
    DISTINCT_MENTIONS,
    POPULATIONS
};

struct cutoff_sums {
    struct {
        uint64_t covered, candidates;
        unsigned __int128 squares;
    } of[POPULATIONS];
    double reciprocal_ranks;
};

struct coverage_table {
    const struct cutoffs *cutoffs;
    struct cutoff_sums *sums;
    uint64_t mentions[POPULATIONS];
    uint64_t coverable[POPULATIONS]; // by the terminology

    // The generator may have cut any list of the longest length. If such a list lacks its gold,
    // the coverage past its end is in doubt.
    uint64_t longest;
    bool in_doubt;
    double doubt_from; // the highest last score of those lists

    struct strtab distinct;
    struct folder folder;
    struct buf key;
    ARRAY(struct span) sorted_ids;
};

void coverage_table_init(struct coverage_table *table, const struct cutoffs *cutoffs);
void coverage_table_add(struct coverage_table *table, const struct outcome *outcome);
void coverage_table_write(const struct coverage_table *table, bool with_ceiling,
                          struct score_format format, struct buf *out);
void coverage_table_release(struct coverage_table *table);

#define COVERAGE_TABLE_HEADER                                                               \
    "cutoff\tcoverage\tmean\tsd\tcoverage_distinct\tmean_distinct\tsd_distinct\tmentions\t" \
    "mentions_distinct\tmrr\n"
