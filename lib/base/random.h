// Seeded random numbers (SplitMix64) that are the same on every machine.
#pragma once

#include <math.h>
#include <stdint.h>

#include "base/portable_math.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_bits(struct random *random)
{
    uint64_t x = random->state += 0x9e3779b97f4a7c15;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

// One of a seed's many independent streams.
static inline struct random random_stream(uint64_t seed, uint64_t stream)
{
    struct random random = {seed};
    random.state = random_bits(&random) ^ stream;
    random.state = random_bits(&random);
    return random;
}

// Strictly between 0 and 1.
static inline double random_uniform(struct random *random)
{
    return ((double)(int64_t)(random_bits(random) >> 12) + 0.5) * 0x1p-52;
}

// Two independent standard normal numbers, by the polar method.
static inline void random_normal_pair(struct random *random, float pair[2])
{
    for (;;) {
        double x = 2 * random_uniform(random) - 1;
        double y = 2 * random_uniform(random) - 1;
        double square = x * x + y * y;
        if (square < 1) {
            double scale = sqrt(-2 * portable_log(square) / square);
            pair[0] = (float)(x * scale);
            pair[1] = (float)(y * scale);
            return;
        }
    }
}
