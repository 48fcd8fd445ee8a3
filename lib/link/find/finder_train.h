// Trains a finder on known mentions with offsets.
#pragma once

#include "link/find/finder.h"
#include "link/find/known_spans.h"

// With no spans the finder is empty. Only documents that have one are used.
void finder_train(struct finder *finder, struct known_spans *spans, const struct terminology *terms,
                  size_t threads);
