// Boils a candidate stream down to one outcome for each mention, on all threads.
#pragma once

#include "io/reader.h"
#include "link/mention/gold.h"

struct outcome {
    struct span mention; // a tab after each field
    struct span gold_field;
    const struct strtab *gold;
    const uint64_t *found_at; // for each gold id, its first rank or RANK_NEVER
    uint64_t length;          // of the list
    struct span first_ids;    // of the best candidate
    // With thresholds: the candidates that reach each, and the list's range of scores.
    const uint64_t *reaching;
    double first_score, last_score;
};

struct outcome_job {
    size_t gold_field; // among the mention's, from 0
    const double *thresholds;
    size_t threshold_count;
    // Called in input order, one at a time.
    void (*take)(void *context, const struct outcome *outcome);
    void *context;
};

void outcomes_read(const struct outcome_job *job, struct reader *candidates, size_t threads);
