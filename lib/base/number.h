// Numbers to and from text, the same in every locale.
#pragma once

#include "base/buf.h"

enum {
    DIGITS_DEFAULT = 6,
    DIGITS_EXACT = 17
};

// How scores are printed: --digits and --na.
struct score_format {
    size_t digits;
    const char *na;
};

// Decimal digits alone; false on anything else or on overflow.
bool parse_count(struct span text, uint64_t *value);
// The whole span as a number, "inf" and "-inf" included but not "nan".
bool parse_real(struct span text, double *value);

void buf_add_count(struct buf *buf, uint64_t value);
// As "%.*g", but no digit before the point is rounded away, and zero has no sign.
void buf_add_real(struct buf *buf, double value, size_t digits);
// NaN, the score that can't be computed, prints as the marker.
void buf_add_score(struct buf *buf, double score, struct score_format format);

// For qsort, of numbers that are not NaN.
static inline int compare_doubles(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}
