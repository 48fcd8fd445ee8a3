// Rank-biased overlap (Webber et al. 2010) between topics, with p = 0.9, down to the end of the
// longer one. A run is given as the numbers of its topics in a set.
#pragma once

#include "base/groups.h"
#include "topic/align/matching.h"
#include "topic/words/topics.h"

// One run, indexed by word. It borrows both arguments, and serves one thread.
struct rbo_index *rbo_index_new(const struct topic_set *set, struct group run);
void rbo_index_free(struct rbo_index *index);

// The mean over the run's own pairs of topics; NaN if it has none.
double rbo_mean_within(struct rbo_index *index);

struct topic_match {
    uint32_t partner; // a topic of the indexed run, or UNMATCHED
    double rbo;
};

// The matching with the greatest total RBO: fills in a match for each topic of `run`.
void rbo_align(struct rbo_index *index, struct group run, struct topic_match *matches);
