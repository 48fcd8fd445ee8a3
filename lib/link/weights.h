// The weights of cand-best's features: built in, and then fitted to the known mentions.
#pragma once

#include "link/evidence.h"

// Fills in RANKER_FEATURES weights.
void weights_choose(double *weights, const struct evidence_sources *sources, size_t threads);
// Writes feature⇥weight.
void weights_write(const double *weights, const char *path, struct score_format format);
