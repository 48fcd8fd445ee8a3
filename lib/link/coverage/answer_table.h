// coverage --answers: how often a first candidate reaches each threshold, and is right.
#pragma once

#include "link/coverage/cutoffs.h"
#include "link/coverage/outcomes.h"
#include "link/coverage/precision.h"

#define ANSWER_THRESHOLDS_DEFAULT "0,.1,.2,.3,.4,.5,.6,.7,.8,.9"
#define ANSWER_TABLE_HEADER "cutoff\tanswered\tprecision\trecall\tf1\tmentions\n"

struct answer_table {
    const struct cutoffs *cutoffs;
    struct precision_counts *counts; // for each threshold; the caller frees them
    uint64_t mentions;               // with gold ids or with no match
};

void answer_table_init(struct answer_table *table, const struct cutoffs *cutoffs);
void answer_table_add(struct answer_table *table, const struct outcome *outcome);
void answer_table_write(const struct answer_table *table, struct score_format format,
                        struct buf *out);
