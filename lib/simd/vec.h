// The vector layer, for NAME_kernels.c alone. Kernels are written once on the compiler's vector
// types, VEC_BYTES wide; an intrinsic appears only where those have no operator.
#pragma once

#include <stdint.h>
#include <string.h>

// Names the table that a kernel file defines: const struct NAME_kernels SIMD_TABLE(NAME) = ...
#if defined(SIMD_AVX512)
#define VEC_BYTES 64
#define SIMD_TABLE(name) name##_avx512
#elif defined(SIMD_AVX2)
#define VEC_BYTES 32
#define SIMD_TABLE(name) name##_avx2
#else
#define VEC_BYTES 16
#define SIMD_TABLE(name) name##_portable
#endif

#if defined(SIMD_AVX512) && defined(SIMD_EMULATE_AVX512)
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>
#elif defined(__x86_64__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef uint8_t vec_u8 __attribute__((vector_size(VEC_BYTES)));
typedef int8_t vec_i8 __attribute__((vector_size(VEC_BYTES)));
typedef uint16_t vec_u16 __attribute__((vector_size(VEC_BYTES)));
typedef int16_t vec_i16 __attribute__((vector_size(VEC_BYTES)));
typedef uint32_t vec_u32 __attribute__((vector_size(VEC_BYTES)));
typedef int32_t vec_i32 __attribute__((vector_size(VEC_BYTES)));
typedef uint64_t vec_u64 __attribute__((vector_size(VEC_BYTES)));
typedef float vec_f32 __attribute__((vector_size(VEC_BYTES)));

// Unaligned. Cast to and from the other vector types.
static inline vec_u8 vec_load(const void *from)
{
    vec_u8 vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

static inline void vec_store(void *to, vec_u8 vector)
{
    memcpy(to, &vector, sizeof vector);
}

// A bit for each byte of a comparison's result, the first byte lowest.
static inline uint64_t vec_mask(vec_i8 truth)
{
#if VEC_BYTES == 64
    return _mm512_movepi8_mask((__m512i)truth);
#elif VEC_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)truth);
#elif defined(__x86_64__)
    return (uint32_t)_mm_movemask_epi8((__m128i)truth);
#elif defined(__aarch64__)
    const vec_u8 weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)((vec_u8)truth & weights);
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
#else
    uint64_t mask = 0;
    for (int i = 0; i < VEC_BYTES; i++)
        mask |= (uint64_t)(truth[i] & 1) << i;
    return mask;
#endif
}

// A bit for each of the 64 bytes at `text` that equals `byte`.
static inline uint64_t mask64_equal(const char *text, char byte)
{
    uint64_t mask = 0;
    for (int at = 0; at < 64; at += VEC_BYTES)
        mask |= vec_mask(vec_load(text + at) == (uint8_t)byte) << at;
    return mask;
}

// The lowest `count` bits; all of them from 64 up.
static inline uint64_t low_bits(size_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

// Writes `base` plus the place of each set bit, and returns the end of them. Writing a fixed
// number, up to 16 of them spare, saves a mispredicted branch a block.
static inline uint32_t *write_bit_places(uint32_t *out, uint64_t bits, uint32_t base)
{
    const uint64_t top_bit = (uint64_t)1 << 63;
    uint32_t *end = out + __builtin_popcountll(bits);
    do {
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++, bits &= bits - 1)
            *out++ = base + (uint32_t)__builtin_ctzll(bits | top_bit);
    } while (bits);
    return end;
}
