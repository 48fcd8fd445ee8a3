// Particles under a logistic normal prior. The path runs from the normal approximation to the
// posterior by taking in a growing part of the gap between them. Moves are Hamiltonian, and the
// normal's share of the motion is an exact rotation (Shahbaba et al. 2014).
#include "topic/heldout/laplace.h"
#include "topic/heldout/particle.h"

enum {
    LEAPS = 3
};

struct logistic_sampler {
    struct laplace laplace;
    size_t dimensions, stages;
    struct laplace_points points, proposals;
    struct lane_floats *momentum;
};

static void draw_normals(struct lane_floats *vectors, size_t dimensions, struct random *random)
{
    for (size_t k = 0; k < dimensions; k++)
        for (size_t lane = 0; lane < LANES; lane += 2)
            random_normal_pair(random, &vectors[k].lane[lane]);
}

static void start(void *state, struct random *random)
{
    struct logistic_sampler *sampler = state;
    draw_normals(sampler->points.x, sampler->dimensions, random);
    laplace_evaluate(&sampler->laplace, &sampler->points, true);
}

// Early stages are close together, as a draw from the approximation can be far too unlikely.
static double taken_at(const struct logistic_sampler *sampler, size_t stage)
{
    double along = (double)stage / (double)sampler->stages;
    return along * along;
}

static void weigh(void *state, size_t stage, double log_weights[LANES])
{
    struct logistic_sampler *sampler = state;
    double step = taken_at(sampler, stage) - taken_at(sampler, stage - 1);
    for (size_t lane = 0; lane < LANES; lane++)
        log_weights[lane] += step * sampler->points.gap[lane];
}

static void copy_point(struct laplace_points *to, size_t to_lane, const struct laplace_points *from,
                       size_t from_lane, size_t dimensions)
{
    for (size_t k = 0; k < dimensions; k++) {
        to->x[k].lane[to_lane] = from->x[k].lane[from_lane];
        to->gradient[k].lane[to_lane] = from->gradient[k].lane[from_lane];
    }
    to->gap[to_lane] = from->gap[from_lane];
}

static void copy(void *state, size_t to, size_t from)
{
    struct logistic_sampler *sampler = state;
    copy_point(&sampler->points, to, &sampler->points, from, sampler->dimensions);
}

static double energy(const struct logistic_sampler *sampler, const struct laplace_points *points,
                     size_t lane, double taken)
{
    double squares = 0;
    for (size_t k = 0; k < sampler->dimensions; k++) {
        double x = points->x[k].lane[lane], momentum = sampler->momentum[k].lane[lane];
        squares += x * x + momentum * momentum;
    }
    return squares / 2 - taken * points->gap[lane];
}

static void kick(struct logistic_sampler *sampler, const struct laplace_points *points, float size)
{
    for (size_t k = 0; k < sampler->dimensions; k++)
        for (size_t lane = 0; lane < LANES; lane++)
            sampler->momentum[k].lane[lane] += size * points->gradient[k].lane[lane];
}

// Turns position and momentum by the angle whose half has this tangent.
static void rotate(struct logistic_sampler *sampler, const struct laplace_points *from,
                   float tangent)
{
    float square = tangent * tangent;
    float cosine = (1 - square) / (1 + square), sine = 2 * tangent / (1 + square);
    for (size_t k = 0; k < sampler->dimensions; k++)
        for (size_t lane = 0; lane < LANES; lane++) {
            float x = from->x[k].lane[lane], momentum = sampler->momentum[k].lane[lane];
            sampler->proposals.x[k].lane[lane] = cosine * x + sine * momentum;
            sampler->momentum[k].lane[lane] = cosine * momentum - sine * x;
        }
}

static void move(void *state, size_t stage, struct random *random)
{
    // Long and short leaps take turns: tuning them to the particles would bias the estimate.
    static const float tangents[] = {0.25F, 0.15F, 0.25F, 0.07F};
    struct logistic_sampler *sampler = state;
    float tangent = tangents[stage % COUNT_OF(tangents)];
    double taken = taken_at(sampler, stage), before[LANES];
    draw_normals(sampler->momentum, sampler->dimensions, random);
    for (size_t lane = 0; lane < LANES; lane++)
        before[lane] = energy(sampler, &sampler->points, lane, taken);
    for (int leap = 0; leap < LEAPS; leap++) {
        const struct laplace_points *from = leap ? &sampler->proposals : &sampler->points;
        kick(sampler, from, tangent * (float)taken);
        rotate(sampler, from, tangent);
        laplace_evaluate(&sampler->laplace, &sampler->proposals, leap == LEAPS - 1);
        kick(sampler, &sampler->proposals, tangent * (float)taken);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        double after = energy(sampler, &sampler->proposals, lane, taken);
        if (portable_log(random_uniform(random)) < before[lane] - after)
            copy_point(&sampler->points, lane, &sampler->proposals, lane, sampler->dimensions);
    }
}

struct estimate particle_logistic(struct document_bag *bag, const struct prior *prior,
                                  size_t particles, struct random *random)
{
    size_t n = prior->dimensions;
    struct lane_floats *memory = alloc_aligned(5 * n, sizeof *memory);
    struct logistic_sampler sampler = {
        .dimensions = n,
        .stages = MAX(12, MIN(n / 2, 96)),
        .points = {.x = memory, .gradient = memory + n},
        .proposals = {.x = memory + 2 * n, .gradient = memory + 3 * n},
        .momentum = memory + 4 * n};
    laplace_init(&sampler.laplace, bag, prior);
    struct particle_path path = {&sampler, sampler.stages, 0, start, weigh, move, copy};
    struct estimate estimate = particle_follow(&path, particles, random);
    laplace_release(&sampler.laplace);
    free(memory);
    return estimate;
}
