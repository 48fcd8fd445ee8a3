// Elementary functions that give the same bits on every machine, which libm's don't promise.
// They use IEEE arithmetic alone, and are good to a few units in the last place.
#pragma once

// 0 where the result would be subnormal, infinity past the largest double.
double portable_exp(double x);

// For a finite x >= 0; -infinity at 0.
double portable_log(double x);

// log Gamma(x) for a finite x > 0, with an absolute error of about 1e-14 near its zeros.
double portable_log_gamma(double x);

// log(exp(a) + exp(b)), without overflow. Either may be -infinity.
double portable_log_add(double a, double b);
