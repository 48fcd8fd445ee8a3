// Fits the three models to examples, in turn, since the later ones judge the earlier's answers.
#pragma once

#include "link/train/examples.h"

// The weights start as the prior.
void fit_weights(struct weights *weights, const struct examples *examples, double stiffness,
                 size_t threads);
