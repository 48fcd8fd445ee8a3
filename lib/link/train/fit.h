// Fits the three models to examples, each in turn, since the later ones judge the earlier's
// answers.
#pragma once

#include "link/train/examples.h"

// The weights start as the prior, and each model is held to it with its own stiffness.
void fit_weights(struct weights *weights, const struct examples *examples,
                 const double stiffness[MODEL_COUNT], size_t threads);
