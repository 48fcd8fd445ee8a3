#include "link/rank/ranker.h"

#include <float.h>
#include <math.h>

enum {
    N = RANKER_FEATURES,
    STEPS_MOST = 25
};

// Rows less likely than this are left out of the curvature, which only steers the steps.
static const double NEGLIGIBLE = 1e-3;
// The fit stops when a step gains less log-likelihood than this.
static const double SETTLED = 0.05;

// The loss at some weights, with its gradient and the lower triangle of its curvature.
struct slope {
    double loss;
    double gradient[N];
    double curvature[N][N];
};

struct problem {
    const struct ranker_example *examples;
    size_t count;
    double prior[N];
    const double *stiffness;
    double *probabilities;
};

void ranker_probabilities(const double *weights, const struct ranker_row *rows, size_t count,
                          double *probabilities)
{
    double best = -INFINITY;
    for (size_t row = 0; row < count; row++) {
        double score = 0;
        for (size_t i = 0; i < N; i++)
            score += weights[i] * rows[row].features[i];
        probabilities[row] = score;
        best = MAX(best, score);
    }
    double sum = 0;
    for (size_t row = 0; row < count; row++) {
        probabilities[row] = exp(probabilities[row] - best);
        sum += probabilities[row];
    }
    for (size_t row = 0; row < count; row++)
        probabilities[row] /= sum;
}

static void add_curvature(struct slope *slope, const float *features, const double *mean,
                          double weight)
{
    double centred[N];
    for (size_t i = 0; i < N; i++)
        centred[i] = features[i] - mean[i];
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j <= i; j++)
            slope->curvature[i][j] += weight * centred[i] * centred[j];
}

static void add_example(struct slope *slope, const struct ranker_example *example,
                        const double *probabilities)
{
    const struct ranker_row *rows = example->rows;
    double right = DBL_MIN;
    double mean[N] = {0};
    for (size_t row = 0; row < example->count; row++) {
        right += rows[row].right ? probabilities[row] : 0;
        for (size_t i = 0; i < N; i++)
            mean[i] += probabilities[row] * rows[row].features[i];
    }
    slope->loss -= example->weight * log(right);
    for (size_t i = 0; i < N; i++)
        slope->gradient[i] += example->weight * mean[i];
    for (size_t row = 0; row < example->count; row++) {
        double share = example->weight * probabilities[row];
        for (size_t i = 0; rows[row].right && i < N; i++)
            slope->gradient[i] -= share / right * rows[row].features[i];
        if (probabilities[row] > NEGLIGIBLE)
            add_curvature(slope, rows[row].features, mean, share);
    }
}

static struct slope slope_at(const struct problem *problem, const double *weights)
{
    struct slope slope = {0};
    for (size_t i = 0; i < N; i++) {
        double away = weights[i] - problem->prior[i];
        slope.loss += problem->stiffness[i] * away * away / 2;
        slope.gradient[i] = problem->stiffness[i] * away;
        slope.curvature[i][i] = problem->stiffness[i];
    }
    for (size_t e = 0; e < problem->count; e++) {
        const struct ranker_example *example = &problem->examples[e];
        ranker_probabilities(weights, example->rows, example->count, problem->probabilities);
        add_example(&slope, example, problem->probabilities);
    }
    return slope;
}

// Solves curvature * step = gradient. The prior makes the matrix positive definite, so the
// elimination needs no pivoting.
static void newton_step(struct slope slope, double *step)
{
    for (size_t i = 0; i < N; i++)
        for (size_t row = i + 1; row < N; row++) {
            double factor = slope.curvature[row][i] / slope.curvature[i][i];
            for (size_t column = i + 1; column <= row; column++)
                slope.curvature[row][column] -= factor * slope.curvature[column][i];
            slope.gradient[row] -= factor * slope.gradient[i];
        }
    for (size_t i = N; i-- > 0;) {
        double rest = slope.gradient[i];
        for (size_t row = i + 1; row < N; row++)
            rest -= slope.curvature[row][i] * step[row];
        step[i] = rest / slope.curvature[i][i];
    }
}

void ranker_fit(double *weights, const struct ranker_example *examples, size_t count,
                const double *stiffness)
{
    size_t longest = 0;
    for (size_t e = 0; e < count; e++)
        longest = MAX(longest, examples[e].count);
    struct problem problem = {examples, count, {0}, stiffness, NEW_ARRAY(double, longest)};
    memcpy(problem.prior, weights, sizeof problem.prior);

    struct slope slope = slope_at(&problem, weights);
    double stride = 1;
    for (size_t steps = 0; steps < STEPS_MOST; steps++) {
        double tried[N];
        newton_step(slope, tried);
        for (size_t i = 0; i < N; i++)
            tried[i] = weights[i] - stride * tried[i];
        struct slope there = slope_at(&problem, tried);
        double gain = slope.loss - there.loss;
        stride = gain > 0 ? 1 : stride / 2;
        if (gain > 0) {
            memcpy(weights, tried, sizeof tried);
            slope = there;
        }
        if (fabs(gain) < SETTLED)
            break;
    }
    free(problem.probabilities);
}
