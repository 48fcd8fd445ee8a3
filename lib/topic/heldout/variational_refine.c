// The rounds of variational_dirichlet again, in double precision and until nothing moves.
#include "base/portable_math.h"
#include "topic/heldout/variational.h"

enum {
    RUNS_MOST = 1000
};

// The share of the tokens that may still change topic in a round.
#define STILL 1e-10

// One round, from the posterior's parameters to better ones. `work` has room for two strides.
static void next_round(const struct document_bag *bag, const double *alpha, const double *from,
                       double *to, double *work)
{
    const struct mixture *mixture = &bag->mixture;
    double *shares = work, *sums = work + mixture->stride, top = -INFINITY;
    for (size_t k = 0; k < mixture->topics; k++) {
        shares[k] = portable_digamma(from[k]);
        top = MAX(top, shares[k]);
    }
    for (size_t k = 0; k < mixture->topics; k++)
        shares[k] = portable_exp(shares[k] - top) + MIXTURE_LEAST;
    mixture_kernels()->expect_precisely(mixture, shares, sums);
    for (size_t k = 0; k < mixture->topics; k++)
        to[k] = alpha[k] + shares[k] * sums[k];
}

void variational_refine(const struct document_bag *bag, const struct prior *prior, double *centre)
{
    size_t topics = bag->mixture.topics, stride = bag->mixture.stride;
    double *work = alloc_aligned(4 * stride, sizeof *work);
    double *once = work + 2 * stride, *twice = work + 3 * stride;
    for (int run = 0; run < RUNS_MOST; run++) {
        // SQUAREM (Varadhan and Roland 2008): two rounds show the path's slope and its bend.
        next_round(bag, prior->alpha, centre, once, work);
        next_round(bag, prior->alpha, once, twice, work);
        double slope = 0, bend = 0;
        for (size_t k = 0; k < topics; k++) {
            double step = once[k] - centre[k], change = twice[k] - once[k] - step;
            slope += step * step;
            bend += change * change;
        }
        // Follow it for that many rounds at once; 1 stays at the second round's result.
        double rounds = bend > 0 ? MAX(1, MIN(sqrt(slope / bend), 16)) : 1;
        for (size_t k = 0; k < topics; k++) {
            double step = once[k] - centre[k], change = twice[k] - once[k] - step;
            double ahead = centre[k] + rounds * (2 * step + rounds * change);
            centre[k] = MAX(ahead, (twice[k] + prior->alpha[k]) / 2);
        }
        if (sqrt(slope) < STILL * (double)bag->tokens) {
            memcpy(centre, twice, topics * sizeof *centre);
            break;
        }
    }
    free(work);
}
