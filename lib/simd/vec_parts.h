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
