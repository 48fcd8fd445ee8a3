// Precision, recall and F1.
#pragma once

#include "base/number.h"

struct precision_counts {
    uint64_t right, found, gold;
};

// Adds precision⇥recall⇥f1. A share of nothing is NA.
static inline void precision_add(struct buf *out, struct precision_counts counts,
                                 struct score_format format)
{
    double right = (double)counts.right;
    buf_add_score(out, right / (double)counts.found, format);
    buf_add_char(out, '\t');
    buf_add_score(out, right / (double)counts.gold, format);
    buf_add_char(out, '\t');
    buf_add_score(out, 2 * right / (double)(counts.found + counts.gold), format);
}
