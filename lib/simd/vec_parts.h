// Arrays of floats and ints as a run of parts, each one vector wide. For kernels alone.
#pragma once

#include "simd/vec.h"

enum {
    WIDTH = VEC_BYTES / sizeof(float)
};

static inline vec_f32 load_floats(const float *from, size_t part)
{
    return (vec_f32)vec_load(from + part * WIDTH);
}

static inline vec_i32 load_ints(const int32_t *from, size_t part)
{
    return (vec_i32)vec_load(from + part * WIDTH);
}

// The types say that a store of floats changes no pointer or count, which memcpy would not.
static inline void store_floats(float *to, size_t part, vec_f32 values)
{
    ((vec_f32 *)to)[part] = values;
}

static inline void store_ints(int32_t *to, size_t part, vec_i32 values)
{
    ((vec_i32 *)to)[part] = values;
}

static inline vec_i32 pick(vec_i32 truth, vec_i32 if_true, vec_i32 if_false)
{
    return (truth & if_true) | (~truth & if_false);
}

static inline vec_f32 to_floats(vec_i32 ints)
{
    return __builtin_convertvector(ints, vec_f32);
}

// For x up to about 1. Results below 1e-18 come out as about that.
static inline vec_f32 exp_floats(vec_f32 x)
{
    const vec_f32 least = (vec_f32){0} - 41.4F;
    x = (vec_f32)pick(x < least, (vec_i32)least, (vec_i32)x);
    vec_i32 twos = __builtin_convertvector(x * 1.44269504F - 0.5F, vec_i32);
    vec_f32 r = x - to_floats(twos) * 0.693147181F, s = r * r;
    vec_f32 series = (1 + r) + s * ((0.5F + r * (1.F / 6)) + s * (1.F / 24 + r * (1.F / 120)));
    return series * (vec_f32)((twos + 127) << 23);
}

// Sixteen floats, added in one order on every path.
static inline float add_up_sixteen(const vec_f32 parts[16 / WIDTH])
{
    float __attribute__((vector_size(16))) quads[4];
    memcpy(quads, parts, sizeof quads);
    quads[0] = (quads[0] + quads[2]) + (quads[1] + quads[3]);
    return (quads[0][0] + quads[0][2]) + (quads[0][1] + quads[0][3]);
}
