// The bound of Blei and Lafferty (2007) for the correlated topic model: the mixture's coordinates
// are independent normals, and the log of the softmax's divisor is bounded by the log of its mean.
#include <math.h>

#include "base/portable_math.h"
#include "topic/heldout/variational.h"

enum {
    STEPS_PER_ROUND = 2
};

struct logistic_fit {
    const struct prior *prior;
    size_t topics;
    double tokens;
    double *mean, *variance; // [topic]; both stay 0 for a pinned topic
    double *pull;            // [dimension]: the precision times the distance from the prior's mean
    double *row_sums;        // [dimension]: of the precision
    double *softmax;         // [topic]: of mean + variance / 2
};

// Returns the logarithm of the divisor.
static double update_softmax(struct logistic_fit *fit)
{
    double top = -INFINITY, sum = 0;
    for (size_t k = 0; k < fit->topics; k++)
        top = MAX(top, fit->mean[k] + fit->variance[k] / 2);
    for (size_t k = 0; k < fit->topics; k++)
        sum += fit->softmax[k] = portable_exp(fit->mean[k] + fit->variance[k] / 2 - top);
    for (size_t k = 0; k < fit->topics; k++)
        fit->softmax[k] /= sum;
    return top + portable_log(sum);
}

// Newton's step overshoots an exponential from below.
static double clipped(double step)
{
    return MAX(-1, MIN(step, 1));
}

static void step_each_coordinate(struct logistic_fit *fit, const float *expected)
{
    size_t n = fit->prior->dimensions;
    update_softmax(fit);
    for (size_t k = 0; k < n; k++) {
        // Newton's step in the mean and the variance together, as both move the softmax.
        const double *row = fit->prior->precision + k * n;
        double implied = fit->tokens * fit->softmax[k], curvature = row[k] + implied;
        double variance = fit->variance[k], stiffness = 1 / (2 * variance * variance);
        double mean_slope = expected[k] - implied - fit->pull[k];
        double variance_slope = (1 / variance - curvature) / 2;
        double widen = (variance_slope - mean_slope * implied / (2 * curvature)) /
                       (stiffness + implied * row[k] / (4 * curvature));
        widen = MAX(-variance / 2, MIN(widen, MIN(variance, 1)));
        double step = clipped((mean_slope - implied * widen / 2) / curvature);
        fit->variance[k] += widen;
        fit->mean[k] += step;
        for (size_t j = 0; j < n; j++)
            fit->pull[j] += step * row[j];
    }
}

// The words hardly resist a shift of all coordinates, which steps in each would make very slowly.
static void step_all_together(struct logistic_fit *fit, const float *expected)
{
    size_t n = fit->prior->dimensions;
    double slope = 0, curvature = 0;
    if (n < fit->topics) {
        update_softmax(fit);
        slope = fit->tokens * fit->softmax[n] - expected[n];
        curvature = fit->tokens * fit->softmax[n] * (1 - fit->softmax[n]);
    }
    for (size_t k = 0; k < n; k++) {
        slope -= fit->pull[k];
        curvature += fit->row_sums[k];
    }
    for (size_t k = 0; k < n; k++) {
        double step = clipped(slope / curvature);
        fit->mean[k] += step;
        fit->pull[k] += step * fit->row_sums[k];
    }
}

static void logistic_round(void *context, struct mixture *mixture)
{
    struct logistic_fit *fit = context;
    for (int i = 0; i < STEPS_PER_ROUND; i++) {
        step_each_coordinate(fit, mixture->expected);
        step_all_together(fit, mixture->expected);
    }
    double top = -INFINITY;
    for (size_t k = 0; k < fit->topics; k++)
        top = MAX(top, fit->mean[k]);
    for (size_t k = 0; k < fit->topics; k++)
        mixture->shares[k] = (float)portable_exp(fit->mean[k] - top) + MIXTURE_LEAST;
}

static double bound_of(struct logistic_fit *fit, const struct document_bag *bag)
{
    const struct prior *prior = fit->prior;
    size_t n = prior->dimensions;
    double *expected = NEW_ARRAY(double, fit->topics);
    double bound = variational_word_terms(bag, expected) - fit->tokens * update_softmax(fit) +
                   prior->log_det_precision / 2;
    for (size_t k = 0; k < n; k++) {
        double spread = fit->variance[k] * prior->precision[k * n + k];
        double distance = (fit->mean[k] - prior->mean[k]) * fit->pull[k];
        bound += expected[k] * fit->mean[k] +
                 (1 + portable_log(fit->variance[k]) - spread - distance) / 2;
    }
    free(expected);
    return bound;
}

double variational_logistic(struct document_bag *bag, const struct prior *prior, double *centre)
{
    size_t topics = bag->mixture.topics, n = prior->dimensions;
    double *memory = NEW_ARRAY(double, 4 * topics);
    struct logistic_fit fit = {.prior = prior,
                               .topics = topics,
                               .tokens = (double)bag->tokens,
                               .mean = centre,
                               .variance = memory,
                               .pull = memory + topics,
                               .row_sums = memory + 2 * topics,
                               .softmax = memory + 3 * topics};
    centre[topics - 1] = 0;
    for (size_t k = 0; k < n; k++) {
        centre[k] = prior->mean[k];
        fit.variance[k] = 1 / (prior->precision[k * n + k] + fit.tokens / (double)topics);
        for (size_t j = 0; j < n; j++)
            fit.row_sums[k] += prior->precision[k * n + j];
    }
    variational_iterate(bag, logistic_round, &fit);
    double bound = bound_of(&fit, bag);
    free(memory);
    return bound;
}
