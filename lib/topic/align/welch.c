#include "topic/align/welch.h"

#include <float.h>
#include <math.h>

#include "base/portable_math.h"
#include "base/topk.h"

enum {
    FRACTION_STEPS_MOST = 10000
};

struct sample sample_of(const double *values, size_t count)
{
    double known = 0, sum = 0, least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            continue;
        known++;
        sum += values[i];
        least = MIN(least, values[i]);
        most = MAX(most, values[i]);
    }
    double mean = !known ? NAN : least == most ? least : sum / known, squares = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            squares += (values[i] - mean) * (values[i] - mean);
    return (struct sample){known, mean,
                           known > 1 && isfinite(squares) ? squares / (known - 1) : NAN};
}

// The regularised incomplete beta function I_x(a, b), with y = 1 − x, by its continued fraction
// (DLMF 8.17.22), which converges quickly for x below (a + 1) / (a + b + 2).
static double beta_by_fraction(double a, double b, double x, double y)
{
    // Lentz's method: carry the ratios of successive numerators and denominators.
    double fraction = 1, numerators = 1, denominators = 0;
    for (int step = 1; step < FRACTION_STEPS_MOST; step++) {
        double m = floor(step / 2.0);
        double top = step % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        double term = top * x / ((a + step - 1) * (a + step));
        denominators = 1 / (1 + term * denominators);
        numerators = 1 + term / numerators;
        fraction *= numerators * denominators;
        if (fabs(numerators * denominators - 1) <= 2 * DBL_EPSILON)
            break;
    }
    double log_beta = portable_log_gamma(a) + portable_log_gamma(b) - portable_log_gamma(a + b);
    return portable_exp(a * portable_log(x) + b * portable_log(y) - log_beta) / (a * fraction);
}

double welch_p(struct sample a, struct sample b)
{
    double error_a = a.variance / a.count, error_b = b.variance / b.count;
    double error = error_a + error_b, gap = a.mean - b.mean;
    if (isnan(error))
        return NAN;
    double t_squared = gap == 0 ? 0 : error == 0 ? INFINITY : gap / error * gap;
    if (t_squared == 0 || isinf(t_squared))
        return t_squared == 0;

    // Satterthwaite's degrees of freedom.
    double share_a = error_a / error, share_b = error_b / error;
    double freedom = 1 / (share_a * share_a / (a.count - 1) + share_b * share_b / (b.count - 1));

    // Both tails of Student's t are I_x(freedom / 2, 1 / 2).
    double half = freedom / 2;
    double x = freedom / (freedom + t_squared), y = t_squared / (freedom + t_squared);
    return x < (half + 1) / (half + 2.5) ? beta_by_fraction(half, 0.5, x, y)
                                         : 1 - beta_by_fraction(0.5, half, y, x);
}

void holm_adjust(double *p, size_t count)
{
    struct topk rising = {0};
    topk_start(&rising, TOPK_ALL, -INFINITY);
    for (size_t i = 0; i < count; i++)
        if (!isnan(p[i]))
            topk_offer(&rising, -p[i], i);
    topk_sort(&rising);
    // Each is multiplied by the number of tests left, and never falls below the one before.
    double least = 0;
    for (size_t i = 0; i < rising.hits.len; i++) {
        double *own = &p[rising.hits.items[i].id];
        least = MAX(least, *own * (double)(rising.hits.len - i));
        *own = MIN(least, 1);
    }
    topk_release(&rising);
}
