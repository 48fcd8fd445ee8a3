#include "link/vector/dense_codes.h"

#include <math.h>

#include "base/span.h"

typedef float step_f32 __attribute__((vector_size(STEP_DIMS * sizeof(float))));
typedef int32_t step_i32 __attribute__((vector_size(STEP_DIMS * sizeof(int32_t))));

static step_f32 step_at(const float *row, size_t step)
{
    step_f32 values;
    memcpy(&values, row + step * STEP_DIMS, sizeof values);
    return values;
}

static float length_from(step_f32 squares)
{
    return sqrtf(squares[0] + squares[1] + squares[2] + squares[3]);
}

double unit_row(const double *vector, size_t dims, float *row)
{
    // Two sums, so that an addition need not wait for the last.
    double even = 0, odd = dims % 2 ? vector[dims - 1] * vector[dims - 1] : 0;
    for (size_t i = 0; i + 1 < dims; i += 2) {
        even += vector[i] * vector[i];
        odd += vector[i + 1] * vector[i + 1];
    }
    double shrink = isnormal(even + odd) ? 1 / sqrt(even + odd) : 0;
    for (size_t i = 0; i < dims; i++)
        row[i] = (float)(vector[i] * shrink);
    memset(row + dims, 0, (row_width(dims) - dims) * sizeof *row);
    float square;
    dense_kernels()->dots(row, row, row_width(dims), &(struct dense_pair){0}, 1, &square);
    return square > 0 ? 1 / sqrt((double)square) : 0;
}

float code_scale(const float *row, size_t steps)
{
    // Rounding adds at most 1 to a pair's sum, and sqrt(2 RUN_STEPS) / 2 to a half run's length.
    const float pair_room = PAIR_SUM_MOST - 1.5F;
    const float length_room = HALF_RUN_LENGTH_MOST - 0.75F * sqrtf(RUN_STEPS);
    float pair_most = 0, square_most = 0;
    for (size_t first = 0; first < steps; first += RUN_STEPS) {
        step_f32 squares = {0};
        for (size_t step = first; step < MIN(first + RUN_STEPS, steps); step++) {
            step_f32 size = (step_f32)((step_i32)step_at(row, step) & INT32_MAX);
            float low = size[0] + size[1], high = size[2] + size[3], pair = MAX(low, high);
            pair_most = MAX(pair_most, pair);
            squares += size * size;
        }
        float square = MAX(squares[0] + squares[1], squares[2] + squares[3]);
        square_most = MAX(square_most, square);
    }
    return MIN(pair_room / pair_most, length_room / sqrtf(square_most));
}

struct code_lengths code_row(const float *row, size_t steps, float scale, struct code_target to)
{
    const float rounder = 0x1.8p23F; // a float this large has no fraction
    step_f32 code_squares = {0}, error_squares = {0};
    // From the end, so that the squares so far are those of a tail. Their sums are whole numbers.
    for (size_t step = steps; step-- > 0;) {
        if (to.tails && (step % RUN_STEPS == RUN_STEPS - 1 || step == steps - 1))
            to.tails[step / RUN_STEPS * to.tail_stride] =
                (uint32_t)fminf(ceilf(length_from(code_squares)), INT16_MAX);
        step_f32 exact = step_at(row, step) * scale, rounded = exact + rounder - rounder;
        code_squares += rounded * rounded;
        error_squares += (exact - rounded) * (exact - rounded);
        step_i32 whole = __builtin_convertvector(rounded, step_i32) + to.bias;
        for (size_t i = 0; i < STEP_DIMS; i++)
            ((uint8_t *)to.codes)[step * to.stride + i] = (uint8_t)whole[i];
    }
    return (struct code_lengths){length_from(code_squares), length_from(error_squares)};
}
