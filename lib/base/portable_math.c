#include "base/portable_math.h"

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// log 2 in two parts, the first short enough that its product with an exponent is exact.
static const double LOG2_HIGH = 0x1.62e42feep-1;
static const double LOG2_LOW = 0x1.a39ef35793c76p-33;

static double from_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

double portable_exp(double x)
{
    if (x < -708)
        return 0;
    if (x > 709)
        return INFINITY;
    int64_t twos = (int64_t)(x * 0x1.71547652b82fep0 + (x < 0 ? -0.5 : 0.5));
    double r = (x - (double)twos * LOG2_HIGH) - (double)twos * LOG2_LOW;
    // The Pade approximant of degree 6, whose error on |r| < 0.35 is below 1e-18.
    double s = r * r;
    double even = 1 + s * (5.0 / 44 + s * (1.0 / 792 + s * (1.0 / 665280)));
    double odd = r * (0.5 + s * (1.0 / 66 + s * (1.0 / 15840)));
    return (1 + 2 * odd / (even - odd)) * from_bits((uint64_t)(twos + 1023) << 52);
}

double portable_log(double x)
{
    if (x <= 0)
        return -INFINITY;
    int64_t twos = 0;
    if (x < DBL_MIN) {
        x *= 0x1p54;
        twos = -54;
    }
    // Take out the power of two that leaves a factor between 1/sqrt 2 and sqrt 2.
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int64_t exponent = (int64_t)((bits + 0x00095f619980c433) >> 52) - 1023;
    double factor = from_bits(bits - ((uint64_t)exponent << 52));
    twos += exponent;

    // log factor = 2 atanh t
    double t = (factor - 1) / (factor + 1);
    double s = t * t;
    double q = s * s;
    double low = 2.0 / 3 + q * (2.0 / 7 + q * (2.0 / 11 + q * (2.0 / 15 + q * (2.0 / 19))));
    double high = 2.0 / 5 + q * (2.0 / 9 + q * (2.0 / 13 + q * (2.0 / 17 + q * (2.0 / 21))));
    double rest = t * s * (low + s * high) + (double)twos * LOG2_LOW;
    return (double)twos * LOG2_HIGH + (2 * t + rest);
}

double portable_log_gamma(double x)
{
    // Stirling's series, after stepping up to where it is accurate.
    double steps = 1;
    while (x < 12) {
        steps *= x;
        x += 1;
    }
    double s = 1 / (x * x);
    double series = 1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)));
    double log_root_two_pi = 0.91893853320467274178;
    return (x - 0.5) * portable_log(x) - x + log_root_two_pi + series / x - portable_log(steps);
}

double portable_log_add(double a, double b)
{
    double high = a > b ? a : b;
    double low = a > b ? b : a;
    return isinf(low) ? high : high + portable_log(1 + portable_exp(low - high));
}
