#include "topic/heldout/laplace.h"

#include <math.h>

#include "base/cholesky.h"
#include "base/portable_math.h"
#include "topic/heldout/variational.h"

// Under a very wide prior, an unused topic may go far down but not up. A wider approximation than
// this would start most particles on the wrong side.
#define PRECISION_LEAST 0.1

// The prior's precision plus each token's score times itself. Unlike the Hessian, which it
// estimates, that is always positive definite.
static double *information_of(const struct document_bag *bag, const struct prior *prior)
{
    const float *shares = bag->mixture.shares;
    size_t n = prior->dimensions;
    double *matrix = alloc_zeroed(n * n, sizeof(double)), *score = NEW_ARRAY(double, n), total = 0;
    memcpy(matrix, prior->precision, n * n * sizeof *matrix);
    for (size_t k = 0; k < n; k++)
        matrix[k * n + k] = MAX(matrix[k * n + k], PRECISION_LEAST);
    for (size_t k = 0; k < bag->mixture.topics; k++)
        total += shares[k];
    for (size_t w = 0; w < bag->mixture.words; w++)
        for (size_t i = 0; i < n; i++) {
            score[i] =
                shares[i] * ((double)bag_weights(bag, w)[i] / bag->mixture.mixed[w] - 1 / total);
            double repeated = score[i] * bag->mixture.counts[w];
            for (size_t j = 0; j <= i; j++)
                matrix[i * n + j] += repeated * score[j];
        }
    free(score);
    return matrix;
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += a[k] * b[k];
    return sum;
}

// The spread is the transpose of `root`, which is lower triangular.
static void set_row(struct laplace *laplace, const double *root, size_t i)
{
    const struct prior *prior = laplace->prior;
    size_t n = prior->dimensions;
    const double *prior_row = prior->root + i * n;
    laplace->prior_centre[i] =
        (float)(dot(prior_row, laplace->centre, n) - dot(prior_row, prior->mean, n));
    for (size_t j = 0; j < n; j++) {
        laplace->spread[i * n + j] = (float)root[j * n + i];
        laplace->prior_spread[i * n + j] = (float)dot(prior_row, root + j * n, MIN(i, j) + 1);
    }
}

void laplace_init(struct laplace *laplace, struct document_bag *bag, const struct prior *prior)
{
    size_t topics = bag->mixture.topics, n = prior->dimensions;
    struct lane_floats *scratch = alloc_aligned(4 * topics, sizeof *scratch);
    *laplace = (struct laplace){.bag = bag,
                                .prior = prior,
                                .centre = NEW_ARRAY(double, topics),
                                .spread = alloc_zeroed(n * n, sizeof(float)),
                                .prior_centre = NEW_ARRAY(float, n),
                                .prior_spread = alloc_zeroed(n * n, sizeof(float)),
                                .offset = scratch,
                                .prior_x = scratch + topics,
                                .shares = scratch + 2 * topics,
                                .slope = scratch + 3 * topics};
    variational_logistic(bag, prior, laplace->centre);
    double *root = information_of(bag, prior), log_determinant;
    if (!cholesky_invert_factor(root, n, &log_determinant))
        fail("the model's covariance is too near singular to sample; use --method variational");
    for (size_t i = 0; i < n; i++)
        set_row(laplace, root, i);
    laplace->constant = bag->log_scale + (prior->log_det_precision - log_determinant) / 2;
    free(root);
}

void laplace_release(struct laplace *laplace)
{
    free(laplace->centre);
    free(laplace->spread);
    free(laplace->prior_centre);
    free(laplace->prior_spread);
    free(laplace->offset);
}

// Sets the shares to the softmax at each particle, and `prior_x`.
static void locate(struct laplace *laplace, const struct lane_floats *x)
{
    size_t topics = laplace->bag->mixture.topics, n = laplace->prior->dimensions;
    memset(laplace->offset, 0, topics * sizeof *laplace->offset);
    particle_kernels()->multiply_add((struct matrix_view){laplace->spread, n, n, n, 1}, x,
                                     laplace->offset);
    for (size_t lane = 0; lane < LANES; lane++) {
        double top = -INFINITY, sum = 0;
        for (size_t k = 0; k < topics; k++)
            top = MAX(top, laplace->centre[k] + laplace->offset[k].lane[lane]);
        for (size_t k = 0; k < topics; k++) {
            double share = portable_exp(laplace->centre[k] + laplace->offset[k].lane[lane] - top);
            sum += laplace->shares[k].lane[lane] = (float)share + MIXTURE_LEAST;
        }
        for (size_t k = 0; k < topics; k++)
            laplace->shares[k].lane[lane] = (float)(laplace->shares[k].lane[lane] / sum);
    }
    for (size_t k = 0; k < n; k++)
        for (size_t lane = 0; lane < LANES; lane++)
            laplace->prior_x[k].lane[lane] = laplace->prior_centre[k];
    particle_kernels()->multiply_add((struct matrix_view){laplace->prior_spread, n, n, n, 1}, x,
                                     laplace->prior_x);
}

// Sets `slope` to the log-likelihood's gradient in the shares, and adds its value to any `gap`.
static void mix_words(struct laplace *laplace, double *gap)
{
    const struct particle_kernels *kernels = particle_kernels();
    const struct mixture *mixture = &laplace->bag->mixture;
    size_t topics = mixture->topics;
    memset(laplace->slope, 0, topics * sizeof *laplace->slope);
    for (size_t first = 0; first < mixture->words; first += LANES) {
        const float *weights = bag_weights(laplace->bag, first);
        size_t words = MIN(LANES, mixture->words - first), stride = mixture->stride;
        struct lane_floats mixed[LANES] = {0};
        kernels->multiply_add((struct matrix_view){weights, words, stride, topics, 1},
                              laplace->shares, mixed);
        for (size_t w = 0; w < words; w++) {
            float count = mixture->counts[first + w];
            for (size_t lane = 0; lane < LANES && gap; lane++)
                gap[lane] += count * portable_log(mixed[w].lane[lane]);
            for (size_t lane = 0; lane < LANES; lane++)
                mixed[w].lane[lane] = count / mixed[w].lane[lane];
        }
        kernels->multiply_add((struct matrix_view){weights, topics, 1, words, stride}, mixed,
                              laplace->slope);
    }
}

void laplace_evaluate(struct laplace *laplace, struct laplace_points *points, bool with_gap)
{
    const struct particle_kernels *kernels = particle_kernels();
    size_t n = laplace->prior->dimensions;
    float tokens = (float)laplace->bag->tokens;
    locate(laplace, points->x);
    for (size_t lane = 0; lane < LANES && with_gap; lane++) {
        double squares = 0;
        for (size_t k = 0; k < n; k++)
            squares += (double)points->x[k].lane[lane] * points->x[k].lane[lane] -
                       (double)laplace->prior_x[k].lane[lane] * laplace->prior_x[k].lane[lane];
        points->gap[lane] = laplace->constant + squares / 2;
    }
    mix_words(laplace, with_gap ? points->gap : NULL);

    // From the shares to the softmax's coordinates, and from those to x; then the prior's pull.
    for (size_t k = 0; k < n; k++)
        for (size_t lane = 0; lane < LANES; lane++) {
            float *slope = &laplace->slope[k].lane[lane];
            *slope = laplace->shares[k].lane[lane] * (*slope - tokens);
            laplace->prior_x[k].lane[lane] *= -1;
        }
    memcpy(points->gradient, points->x, n * sizeof *points->x);
    kernels->multiply_add((struct matrix_view){laplace->spread, n, 1, n, n}, laplace->slope,
                          points->gradient);
    kernels->multiply_add((struct matrix_view){laplace->prior_spread, n, 1, n, n}, laplace->prior_x,
                          points->gradient);
}
