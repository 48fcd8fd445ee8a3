// Symmetric positive definite matrices, n by n and row by row. Written out, not taken from LAPACK,
// because results must be the same to the bit on every CPU.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// For A = L L', of which only the lower triangle is read, replaces A with the inverse of L and
// gives log det A. False, with the matrix spoilt, if it is not positive definite.
bool cholesky_invert_factor(double *matrix, size_t n, double *log_determinant);
