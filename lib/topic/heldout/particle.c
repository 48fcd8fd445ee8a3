#include "topic/heldout/particle.h"

// Resample when the effective number of particles falls below this share of them.
#define EVEN_ENOUGH 0.7

struct lane_weights {
    double share[LANES]; // they sum to 1
    double log_mean;
    double effective;
};

static struct lane_weights weights_of(const double log_weights[LANES])
{
    struct lane_weights weights;
    double top = log_weights[0], sum = 0, squares = 0;
    for (size_t lane = 1; lane < LANES; lane++)
        top = MAX(top, log_weights[lane]);
    for (size_t lane = 0; lane < LANES; lane++)
        sum += weights.share[lane] = portable_exp(log_weights[lane] - top);
    for (size_t lane = 0; lane < LANES; lane++) {
        weights.share[lane] /= sum;
        squares += weights.share[lane] * weights.share[lane];
    }
    weights.log_mean = top + portable_log(sum / LANES);
    weights.effective = 1 / squares;
    return weights;
}

// Systematic resampling. Survivors stay where they are, and their copies replace the others.
static void resample(const struct particle_path *path, const struct lane_weights *weights,
                     struct random *random)
{
    size_t offspring[LANES] = {0}, parent = 0;
    double offset = random_uniform(random), reached = weights->share[0];
    for (size_t child = 0; child < LANES; child++) {
        while (parent < LANES - 1 && reached * LANES < (double)child + offset)
            reached += weights->share[++parent];
        offspring[parent]++;
    }
    parent = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        if (offspring[lane])
            continue;
        while (offspring[parent] < 2)
            parent++;
        path->copy(path->state, lane, parent);
        offspring[parent]--;
    }
}

static double follow_group(const struct particle_path *path, struct random *random)
{
    double log_weights[LANES] = {0}, loglik = path->log_normaliser;
    path->start(path->state, random);
    for (size_t stage = 1;; stage++) {
        path->weigh(path->state, stage, log_weights);
        struct lane_weights weights = weights_of(log_weights);
        if (stage == path->stages)
            return loglik + weights.log_mean;
        if (weights.effective < EVEN_ENOUGH * LANES) {
            resample(path, &weights, random);
            loglik += weights.log_mean;
            memset(log_weights, 0, sizeof log_weights);
        }
        path->move(path->state, stage, random);
    }
}

// The logarithm of the groups' mean likelihood. Its variance is the jackknife's, which stays honest
// when one group outweighs the rest, as the usual formula does not.
static struct estimate pool_groups(const double *logliks, size_t groups)
{
    double *without = NEW_ARRAY(double, groups), before = -INFINITY, after = -INFINITY, mean = 0;
    for (size_t g = 0; g < groups; g++) {
        without[g] = before;
        before = portable_log_add(before, logliks[g] - logliks[0]);
    }
    for (size_t g = groups; g-- > 0;) {
        without[g] = portable_log_add(without[g], after);
        after = portable_log_add(after, logliks[g] - logliks[0]);
        mean += without[g];
    }
    mean /= (double)groups;
    double squares = 0;
    for (size_t g = 0; g < groups; g++)
        squares += (without[g] - mean) * (without[g] - mean);
    free(without);
    return (struct estimate){logliks[0] + before - portable_log((double)groups),
                             squares * (double)(groups - 1) / (double)groups};
}

struct estimate particle_follow(const struct particle_path *path, size_t particles,
                                struct random *random)
{
    size_t groups = MAX(round_up(particles, LANES) / LANES, 2);
    double *logliks = NEW_ARRAY(double, groups);
    for (size_t g = 0; g < groups; g++)
        logliks[g] = follow_group(path, random);
    struct estimate estimate = pool_groups(logliks, groups);
    free(logliks);
    return estimate;
}
