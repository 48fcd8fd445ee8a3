#include "base/cholesky.h"

#include <math.h>

#include "base/alloc.h"
#include "base/portable_math.h"

static bool factorise(double *matrix, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        double *row = matrix + i * n;
        double variance = row[i];
        for (size_t j = 0; j <= i; j++) {
            const double *earlier = matrix + j * n;
            double left = row[j];
            for (size_t k = 0; k < j; k++)
                left -= row[k] * earlier[k];
            if (j == i && !(left > variance * 1e-14))
                return false;
            row[j] = j == i ? sqrt(left) : left / earlier[j];
        }
    }
    return true;
}

bool cholesky_invert_factor(double *matrix, size_t n, double *log_determinant)
{
    if (!factorise(matrix, n))
        return false;
    double *factor_row = NEW_ARRAY(double, n);
    *log_determinant = 0;
    for (size_t i = 0; i < n; i++) {
        double *row = matrix + i * n;
        memcpy(factor_row, row, n * sizeof *row);
        memset(row, 0, n * sizeof *row);
        *log_determinant += 2 * portable_log(factor_row[i]);
        row[i] = 1 / factor_row[i];
        for (size_t j = 0; j < i; j++)
            for (size_t k = 0; k <= j; k++)
                row[k] -= factor_row[j] * row[i] * matrix[j * n + k];
    }
    free(factor_row);
    return true;
}
