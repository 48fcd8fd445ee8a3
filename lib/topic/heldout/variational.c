#include "topic/heldout/variational.h"

#include <math.h>

#include "base/portable_math.h"

enum {
    RUNS_MOST = 250,
    ROUNDS_PER_RUN = 4
};

// The share of the tokens that may still change topic in a round.
#define SETTLED 2e-5F

// Where each run of rounds moves the counts by this ratio of the run before, jumps towards their
// limit; but not far, so as to reach the same optimum.
static void extrapolate(struct mixture *mixture, const float *before, float ratio)
{
    float runs = MIN(ratio / (1 - ratio), 4);
    for (size_t k = 0; k < mixture->topics; k++) {
        float now = mixture->expected[k];
        mixture->expected[k] = MAX(now + runs * (now - before[k]), now / 2);
    }
}

void variational_iterate(struct document_bag *bag,
                         void (*round)(void *context, struct mixture *mixture), void *context)
{
    const struct mixture_kernels *kernels = mixture_kernels();
    struct mixture *mixture = &bag->mixture;
    float *before = NEW_ARRAY(float, mixture->topics), moved_before = 0;
    for (size_t k = 0; k < mixture->topics; k++)
        mixture->expected[k] = (float)bag->tokens / (float)mixture->topics;
    for (int run = 1;; run++) {
        memcpy(before, mixture->expected, mixture->topics * sizeof *before);
        for (int i = 0; i < ROUNDS_PER_RUN; i++) {
            round(context, mixture);
            kernels->expect(mixture);
        }
        float moved = 0;
        for (size_t k = 0; k < mixture->topics; k++)
            moved += fabsf(mixture->expected[k] - before[k]);
        if (moved < SETTLED * ROUNDS_PER_RUN * (float)bag->tokens || run == RUNS_MOST)
            break;
        bool slowing = run > 2 && moved < moved_before;
        if (slowing)
            extrapolate(mixture, before, moved / moved_before);
        moved_before = slowing ? 0 : moved;
    }
    free(before);
}

double variational_word_terms(const struct document_bag *bag, double *expected)
{
    const struct mixture *mixture = &bag->mixture;
    double total = 0;
    for (size_t k = 0; k < mixture->topics; k++)
        total += mixture->expected[k];
    double correction = (double)bag->tokens / total;
    for (size_t k = 0; k < mixture->topics; k++)
        expected[k] = mixture->expected[k] * correction;
    return bag_log_likelihood(bag) - correction * mixture_kernels()->sum_logs(mixture->expected,
                                                                              mixture->shares,
                                                                              mixture->topics);
}

static void dirichlet_round(void *alpha, struct mixture *mixture)
{
    mixture_kernels()->dirichlet_shares(mixture, alpha);
}

double variational_dirichlet(struct document_bag *bag, const struct prior *prior, double *centre)
{
    size_t topics = bag->mixture.topics;
    variational_iterate(bag, dirichlet_round, prior->alpha_floats);
    double word_terms = variational_word_terms(bag, centre);
    for (size_t k = 0; k < topics; k++)
        centre[k] += prior->alpha[k];
    // With the posterior's parameters at alpha plus the expected counts, the digammas cancel.
    double log_beta = mixture_kernels()->sum_log_gammas(centre, topics) -
                      portable_log_gamma(prior->alpha_sum + (double)bag->tokens);
    return word_terms + (log_beta - prior->log_beta);
}
