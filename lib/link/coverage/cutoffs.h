// Where coverage cuts the lists: at ranks, or at scores.
#pragma once

#include "base/number.h"

enum {
    THRESHOLD_DIGITS = 15 // prints a threshold as it was typed
};

// One of the two arrays is empty.
struct cutoffs {
    ARRAY(uint64_t) ranks;
    ARRAY(double) thresholds;
    bool fit_lists; // none were given: powers of two, then the whole list
};

// From the list, split by commas, of -k or of --min; either or both are NULL.
struct cutoffs cutoffs_parse(const char *ks, const char *thresholds);
void cutoffs_release(struct cutoffs *cutoffs);

static inline size_t cutoffs_count(const struct cutoffs *cutoffs)
{
    return cutoffs->ranks.len + cutoffs->thresholds.len;
}
