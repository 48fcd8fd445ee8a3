// Which topics, or which models, are better than which.
#pragma once

#include "topic/table/sheet.h"

// What a row is ranked by.
struct merit {
    double value;    // higher is better; NaN is not ranked
    double unscored; // of two equal values, the one with fewer is better
    size_t league;   // only rows of one league are compared: for a sum, its number of words
};

// Each row's rank in its league, from 0 (the worst) to 1. Equal rows share the middle of their
// ranks, and a row with no rival has NaN. Free it.
double *ranks_of(const struct merit *merits, size_t rows);
// The rows from best to worst, the highest league first and NaN last. Free it.
size_t *order_of(const struct merit *merits, size_t rows);

// The merits of a column of topics' scores. Free it.
struct merit *topic_merits(const struct column *scores);
// 1 if higher is better, else −1.
double direction_of(const struct column *scores);
// Gives a column its ranks by those merits.
void rank_column(struct column *scores);
