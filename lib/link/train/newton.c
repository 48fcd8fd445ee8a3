#include "link/train/newton.h"

#include <float.h>
#include <math.h>

#include "base/portable_math.h"
#include "link/rank/decision.h"
#include "run/threads.h"

enum {
    N = FEATURE_ROOM,
    STEPS_MOST = 40,
    SLICES = 8 // of the choices, summed in order, whatever the number of threads
};

// Rows less likely than this are left out of the curvature, which only steers the steps.
static const double NEGLIGIBLE = 2e-3;
// The fit stops when a step gains less log-likelihood than this.
static const double SETTLED = 0.05;

// The loss at some weights, with its gradient and the lower triangle of its curvature.
struct slope {
    double loss;
    double gradient[N];
    double curvature[N][N];
};

struct problem {
    const struct choice *choices;
    size_t count, longest, threads;
    struct bounds bounds[N];
    float prior[N];
    double stiffness;
    const float *weights; // being tried
    struct slope slices[SLICES];
};

static void add_curvature(struct slope *slope, const float *features, const double *mean,
                          double weight)
{
    double centred[N];
    for (size_t i = 0; i < N; i++)
        centred[i] = features[i] - mean[i];
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; centred[i] != 0 && j <= i; j += FEATURE_LANES)
            for (size_t lane = 0; lane < FEATURE_LANES; lane++)
                slope->curvature[i][j + lane] += weight * centred[i] * centred[j + lane];
}

static void add_choice(struct slope *slope, const struct choice *choice, const double *shares)
{
    const struct feature_row *rows = choice->rows;
    double right = DBL_MIN, mean[N] = {0};
    for (size_t row = 0; row < choice->count; row++) {
        right += rows[row].is_right ? shares[row] : 0;
        for (size_t i = 0; i < N; i++)
            mean[i] += shares[row] * rows[row].features[i];
    }
    slope->loss -= choice->weight * portable_log(right);
    for (size_t i = 0; i < N; i++)
        slope->gradient[i] += choice->weight * mean[i];
    for (size_t row = 0; row < choice->count; row++) {
        double share = choice->weight * shares[row];
        for (size_t i = 0; rows[row].is_right && i < N; i++)
            slope->gradient[i] -= share / right * rows[row].features[i];
        if (shares[row] > NEGLIGIBLE && shares[row] < 1 - NEGLIGIBLE)
            add_curvature(slope, rows[row].features, mean, share);
    }
}

static void add_slice(void *context, size_t slice, size_t thread)
{
    (void)thread;
    struct problem *problem = context;
    struct slope *slope = memset(&problem->slices[slice], 0, sizeof *slope);
    double *shares = NEW_ARRAY(double, problem->longest);
    for (size_t i = slice; i < problem->count; i += SLICES) {
        const struct choice *choice = &problem->choices[i];
        for (size_t row = 0; row < choice->count; row++)
            shares[row] = weighted_sum(problem->weights, choice->rows[row].features);
        softmax(shares, choice->count);
        add_choice(slope, choice, shares);
    }
    free(shares);
}

static void find_slope(struct slope *slope, struct problem *problem, const float *weights)
{
    problem->weights = weights;
    parallel_for(problem->threads, SLICES, add_slice, problem);
    *slope = (struct slope){0};
    for (size_t i = 0; i < N; i++) {
        double away = (double)weights[i] - problem->prior[i];
        slope->loss += problem->stiffness * away * away / 2;
        slope->gradient[i] = problem->stiffness * away;
        slope->curvature[i][i] = problem->stiffness;
    }
    for (const struct slope *slice = problem->slices; slice < problem->slices + SLICES; slice++) {
        slope->loss += slice->loss;
        for (size_t i = 0; i < N; i++) {
            slope->gradient[i] += slice->gradient[i];
            for (size_t j = 0; j <= i; j++)
                slope->curvature[i][j] += slice->curvature[i][j];
        }
    }
}

static float within(struct bounds bounds, double weight)
{
    return (float)MIN(MAX(weight, bounds.least), bounds.most);
}

// The least of the quadratic that the slope describes, within the bounds: one weight at a time is
// moved to its best place, until none moves.
static void find_least(float *least, const struct slope *slope, const struct problem *problem,
                       const float *weights)
{
    enum {
        SWEEPS_MOST = 2000
    };
    double gradient[N], moved = 1;
    memcpy(gradient, slope->gradient, sizeof gradient);
    memcpy(least, weights, N * sizeof *least);
    for (size_t sweep = 0; sweep < SWEEPS_MOST && moved > 1e-3; sweep++) {
        moved = 0;
        for (size_t i = 0; i < N; i++) {
            float next =
                within(problem->bounds[i], least[i] - gradient[i] / slope->curvature[i][i]);
            double step = (double)next - least[i];
            least[i] = next;
            moved += fabs(step);
            for (size_t j = 0; step != 0 && j < N; j++)
                gradient[j] += step * slope->curvature[MAX(i, j)][MIN(i, j)];
        }
    }
}

void newton_fit(float *weights, enum model model, const struct choice *choices, size_t count,
                double stiffness, size_t threads)
{
    struct problem *problem = NEW(struct problem);
    *problem = (struct problem){choices, count, 0, threads, .stiffness = stiffness};
    for (size_t i = 0; i < count; i++)
        problem->longest = MAX(problem->longest, choices[i].count);
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        problem->bounds[i] = feature_bounds(model, i);
        problem->prior[i] = weights[i] = within(problem->bounds[i], weights[i]);
    }
    // Step towards the least of the quadratic, and half as far each time that gains nothing.
    struct slope *here = NEW(struct slope), *there = NEW(struct slope);
    find_slope(here, problem, weights);
    float stride = 1, tried[N];
    for (size_t steps = 0; steps < STEPS_MOST; steps++) {
        find_least(tried, here, problem, weights);
        for (size_t i = 0; i < N; i++)
            tried[i] = within(problem->bounds[i], weights[i] + stride * (tried[i] - weights[i]));
        find_slope(there, problem, tried);
        double gain = here->loss - there->loss;
        stride = gain > 0 ? 1 : stride / 2;
        if (gain > 0) {
            memcpy(weights, tried, sizeof tried);
            *here = *there;
        }
        if (fabs(gain) < SETTLED)
            break;
    }
    free(here);
    free(there);
    free(problem);
}
