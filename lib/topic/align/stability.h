// How well the topics of a model come back from run to run.
#pragma once

#include "base/groups.h"
#include "topic/words/topics.h"

// The mean matched RBO over all pairs of `runs`, of which there are at least two. `of_topic` starts
// at 0, and gets for their topics the mean over the other runs, where no partner counts as 0.
double stability_of(const struct topic_set *set, const struct groups *topics_of_run,
                    struct group runs, size_t threads, double *of_topic);
