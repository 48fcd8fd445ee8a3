// Fits the three models to examples, each in turn, since the later ones judge the earlier's
// answers.
#pragma once

#include "link/train/examples.h"

// How hard a linker's own fit is held to the built-in weights.
#define FIT_STIFFNESS 2.0

// The weights start as the prior.
void fit_weights(struct weights *weights, const struct examples *examples, double stiffness,
                 size_t threads);
