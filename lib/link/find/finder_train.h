// Trains a finder on known mentions with offsets.
#pragma once

#include "link/find/finder.h"
#include "link/find/known_spans.h"

// False, with an empty finder, if the mentions have no offsets. Only documents that have one are
// used.
bool finder_train(struct finder *finder, struct known_spans *spans,
                  const struct documents *documents, const struct terminology *terms,
                  size_t threads);
