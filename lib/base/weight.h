// A weight is a number from 0 up that may be too small for a double, as 2e-326 is. It is held in a
// double all the same: as itself from WEIGHT_PLAIN_LEAST up, and below that as its logarithm, which
// is negative. So weights compare as their doubles do.
#pragma once

#include <math.h>

#include "base/buf.h"

#define WEIGHT_ZERO (-(double)INFINITY)
#define WEIGHT_PLAIN_LEAST 1e-280
#define WEIGHT_MOST 1e280

// A decimal number, to about 15 digits; equal numbers give equal weights
// however they are written. False for anything else, and for one below 0 or above WEIGHT_MOST.
bool weight_parse(struct span text, double *weight);

double weight_log(double weight);
double weight_from_log(double logarithm);

// Prints the weight with this logarithm, to 14 digits.
void buf_add_weight_from_log(struct buf *buf, double logarithm);
