#include "link/vector/axes.h"

#include <math.h>

#include "base/alloc.h"
#include "simd/dense_kernels.h"

// The axes need not be exact: any orthonormal ones give right results, and better ones sooner.
enum {
    ROUNDS = 4
};

static void transpose(const float *from, size_t rows, size_t columns, float *to)
{
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++)
            to[column * rows + row] = from[row * columns + column];
}

static float dot(const float *a, const float *b, size_t width)
{
    float result;
    dense_kernels()->dots(a, b, width, &(struct dense_pair){0}, 1, &result);
    return result;
}

// Gram-Schmidt. Taking off the earlier axes twice leaves only rounding errors of the last bit.
static void make_orthonormal(float *axes, size_t width)
{
    float *shares = NEW_ARRAY(float, 2 * width), *along = shares + width;
    for (size_t done = 0; done < width; done++) {
        float *axis = axes + done * width;
        for (int twice = 0; twice < 2; twice++) {
            for (size_t i = 0; i < done; i++)
                shares[i] = dot(axis, axes + i * width, width);
            dense_kernels()->multiply(shares, axes, (struct product){1, done, width, width}, along);
            for (size_t i = 0; i < width; i++)
                axis[i] -= along[i];
        }
        float length = sqrtf(dot(axis, axis, width));
        for (size_t i = 0; i < width; i++)
            axis[i] /= length;
    }
    free(shares);
}

// Mixes the axes of the first stage by Hadamard's butterflies. They span what they did, but no
// single value is large, so the codes can be finer.
static void even_out(float *axes, size_t width)
{
    for (size_t gap = 1; gap < STAGE_DIMS; gap *= 2) {
        for (size_t axis = 0; axis < STAGE_DIMS; axis++) {
            float *a = axes + axis * width, *b = a + gap * width;
            for (size_t i = 0; i < width && !(axis & gap); i++) {
                float sum = a[i] + b[i];
                b[i] = (a[i] - b[i]) * (float)M_SQRT1_2;
                a[i] = sum * (float)M_SQRT1_2;
            }
        }
    }
}

bool axes_find(const float *rows, size_t count, size_t width, float *matrix)
{
    const struct dense_kernels *kernels = dense_kernels();
    float *columns = NEW_ARRAY(float, (count * width));
    float *moments = NEW_ARRAY(float, (width * width)), *axes = NEW_ARRAY(float, (width * width));
    // The second moments, and a little on the diagonal so that no direction vanishes.
    transpose(rows, count, width, columns);
    kernels->multiply(columns, rows, (struct product){width, count, width, width}, moments);
    float total = 0, strong = 0;
    for (size_t i = 0; i < width; i++) {
        total += moments[i * width + i];
        moments[i * width + i] += 0.05F * (float)count / (float)width;
    }
    // Orthogonal iteration: each product with the moments draws the axes to the strong directions.
    memcpy(matrix, moments, width * width * sizeof *matrix);
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(axes, matrix, width * width * sizeof *matrix);
        make_orthonormal(axes, width);
        kernels->multiply(axes, moments, (struct product){width, width, width, width}, matrix);
    }
    for (size_t i = 0; i < width / 3; i++)
        strong += dot(axes + i * width, matrix + i * width, width);
    even_out(axes, width);
    transpose(axes, width, width, matrix);
    free(columns);
    free(moments);
    free(axes);
    return total > 0 && strong > total * 2 / 3;
}
