#include "base/portable_math.h"

#include <float.h>
#include <math.h>

double portable_exp(double x)
{
    if (x < -708)
        return 0;
    if (!(x <= 709))
        return x * INFINITY; // NaN stays NaN
    // Take out the whole powers of two.
    int64_t twos = (int64_t)(x * 0x1.71547652b82fep0 + (x < 0 ? -0.5 : 0.5));
    double r = (x - (double)twos * LOG2_HIGH) - (double)twos * LOG2_LOW;
    // The Pade approximant of degree 6, whose error on |r| < 0.35 is below 1e-18.
    double s = r * r;
    double even = 1 + s * (5.0 / 44 + s * (1.0 / 792 + s * (1.0 / 665280)));
    double odd = r * (0.5 + s * (1.0 / 66 + s * (1.0 / 15840)));
    return (1 + 2 * odd / (even - odd)) * double_from_bits((uint64_t)(twos + 1023) << 52);
}

double portable_log(double x)
{
    if (x <= 0)
        return x == 0 ? -INFINITY : NAN;
    if (!isfinite(x))
        return x;
    if (x < DBL_MIN)
        return portable_log_normal(x * 0x1p54) - 54 * (LOG2_HIGH + LOG2_LOW);
    return portable_log_normal(x);
}

double portable_log1p(double x)
{
    // The ratio makes up for what the sum rounded away (Goldberg 1991, theorem 4).
    double sum = 1 + x;
    return sum == 1 || isinf(sum) ? x : portable_log(sum) * (x / (sum - 1));
}

double portable_log_add(double a, double b)
{
    double high = a > b ? a : b;
    double low = a > b ? b : a;
    return isinf(low) ? high : high + portable_log(1 + portable_exp(low - high));
}

double portable_digamma(double x)
{
    // The asymptotic series at x + 8, less the reciprocals of x to x + 7, which are taken in pairs.
    double pair = x * (x + 7);
    double steps = (2 * x + 7) * ((2 * pair + 6) / (pair * (pair + 6)) +
                                  (2 * pair + 22) / ((pair + 10) * (pair + 12)));
    double y = x + 8, inverse = 1 / y, s = inverse * inverse;
    double series =
        s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * (1.0 / 240 - s * (1.0 / 132)))));
    return portable_log_normal(y) - inverse / 2 - series - steps;
}
