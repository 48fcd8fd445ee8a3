// Elementary functions that give the same bits on every machine, which libm's don't promise.
// They use IEEE arithmetic alone, and are good to a few units in the last place. Of libm, only what
// IEEE rounds exactly is safe: sqrt, floor, ldexp and the like.
#pragma once

#include <stdint.h>
#include <string.h>

// log 2 in two parts, the first short enough that its product with an exponent is exact.
#define LOG2_HIGH 0x1.62e42feep-1
#define LOG2_LOW 0x1.a39ef35793c76p-33

// 0 where the result would be subnormal, and infinity near the largest double.
double portable_exp(double x);

static inline double logistic(double log_odds)
{
    return 1 / (1 + portable_exp(-log_odds));
}

// -infinity at 0, and NaN below.
double portable_log(double x);
// log(1 + x), as good for a tiny x as for any.
double portable_log1p(double x);

// log(exp(a) + exp(b)), without overflow. Either may be -infinity.
double portable_log_add(double a, double b);

// The derivative of log Gamma, for x above 0, with an absolute error of up to 1e-12 near its zero.
double portable_digamma(double x);

// The rest have no branch, so that a kernel's loop over them becomes vector code.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE double double_from_bits(uint64_t bits)
{
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

// For x from DBL_MIN to DBL_MAX.
ALWAYS_INLINE double portable_log_normal(double x)
{
    // Take out the power of two that leaves a factor between 1 / sqrt 2 and sqrt 2.
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    uint64_t biased = (bits + 0x00095f619980c433) >> 52;
    double factor = double_from_bits(bits - ((biased - 1023) << 52));
    double twos = double_from_bits(0x4330000000000000 | biased) - (0x1p52 + 1023);

    // log factor = 2 atanh t
    double t = (factor - 1) / (factor + 1), s = t * t, q = s * s;
    double low = 2.0 / 3 + q * (2.0 / 7 + q * (2.0 / 11 + q * (2.0 / 15 + q * (2.0 / 19))));
    double high = 2.0 / 5 + q * (2.0 / 9 + q * (2.0 / 13 + q * (2.0 / 17 + q * (2.0 / 21))));
    return twos * LOG2_HIGH + (2 * t + (t * s * (low + s * high) + twos * LOG2_LOW));
}

// log Gamma(x) for x from 1e-300 to 1e30, with an absolute error of up to 1e-12 near its zeros:
// Stirling's series at x + 8, less the logarithm of x (x + 1) ... (x + 7).
ALWAYS_INLINE double portable_log_gamma(double x)
{
    double pair = x * (x + 7), steps = pair * (pair + 6) * ((pair + 10) * (pair + 12));
    double y = x + 8, inverse = 1 / y, s = inverse * inverse;
    double series =
        1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s * (1.0 / 1188))));
    double log_root_two_pi = 0.91893853320467274178;
    return (y - 0.5) * portable_log_normal(y) - y + log_root_two_pi + series * inverse -
           portable_log_normal(steps);
}
