// Boils a candidate stream down to one outcome for each mention, on all threads.
#pragma once

#include "input/reader.h"
#include "link/mention/gold.h"

// What became of a mention.
struct outcome {
    struct span mention; // a tab after each field
    const struct gold *gold;
    uint64_t covering_rank; // RANK_NEVER if the list does not cover the gold, or there is none
    bool coverable;         // false if the terminology lacks the gold
    uint64_t length;        // of the list
    struct span first;      // the first candidate: score⇥ids⇥name, all empty if there is none
    // With thresholds: how many candidates reach each, and the list's lowest score.
    const uint64_t *reaching;
    double last_score;
};

struct outcome_job {
    size_t gold_field; // among the mention's, from 0
    enum gold_match match;
    const struct id_set *terminology_ids; // or NULL
    const double *thresholds;
    size_t threshold_count;
    // Called in input order, one at a time.
    void (*take)(void *context, const struct outcome *outcome);
    void *context;
};

void outcomes_read(const struct outcome_job *job, struct reader *candidates, size_t threads);
