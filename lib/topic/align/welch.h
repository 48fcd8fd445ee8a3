// Whether two models differ by more than their runs do.
#pragma once

#include <stddef.h>

struct sample {
    double count, mean;
    double variance; // of the sample; NaN for under two values, or an infinite one
};

// Leaves out NaN. Equal values give that value as the mean, and a variance of exactly 0.
struct sample sample_of(const double *values, size_t count);

// Welch's two-sided t-test; NaN if a variance is. With no variance at all, 1 for equal means and 0
// for others.
double welch_p(struct sample a, struct sample b);

// Holm's adjustment for the number of tests, in place. NaN is no test.
void holm_adjust(double *p, size_t count);
