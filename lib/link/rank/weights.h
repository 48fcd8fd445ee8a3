// The weights of cand-best's features: built in, and then fitted to the known mentions.
#pragma once

#include "link/rank/shortlist.h"

// Fills in RANKER_FEATURES weights.
void weights_choose(double *weights, const struct link_sources *sources, size_t threads);
// Writes feature⇥weight.
void weights_write(const double *weights, const char *path, struct score_format format);
