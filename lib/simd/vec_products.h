// Sums of products of bytes, for kernels alone.
#pragma once

#include "simd/vec.h"

// A running sum for each four bytes: 32 bits with VNNI, else two halves of 16 that wrap.
#if VEC_BYTES == 64
typedef vec_i32 vec_sums;
#else
typedef vec_u16 vec_sums;
#endif

// `names` are unsigned and `query` signed. Two neighbouring products must add up within 16 bits.
static inline vec_sums add_products(vec_sums sums, vec_u8 names, vec_u8 query)
{
#if VEC_BYTES == 64
    sums = (vec_sums)_mm512_dpbusd_epi32((__m512i)sums, (__m512i)names, (__m512i)query);
#elif VEC_BYTES == 32
    sums += (vec_u16)_mm256_maddubs_epi16((__m256i)names, (__m256i)query);
    __asm__("" : "+x"(sums)); // or gcc does all the products first, and spills
#else
    sums += ((vec_u16)names & 0xff) * (vec_u16)((vec_i16)((vec_u16)query << 8) >> 8) +
            ((vec_u16)names >> 8) * (vec_u16)((vec_i16)query >> 8);
#endif
    return sums;
}

static inline vec_i32 widen(vec_sums sums)
{
#if VEC_BYTES == 64
    return sums;
#elif VEC_BYTES == 32
    return (vec_i32)_mm256_madd_epi16((__m256i)sums, _mm256_set1_epi16(1));
#else
    return ((vec_i32)((vec_u32)sums << 16) >> 16) + ((vec_i32)sums >> 16);
#endif
}
