#include "simd/cut_kernels.h"

#include "simd/vec.h"

static void cut(const char *piece, size_t len, struct cut_runs *runs)
{
    uint32_t *starts = runs->starts, *ends = runs->ends;
    uint64_t word_carry = 0, sign_carry = 0, wide = 0;
    // The last run may end just after the last block of text.
    for (size_t at = 0; at <= len; at += 64) {
        uint64_t words = 0, printed = 0, high = 0, inside = low_bits(len - at);
        for (int part = 0; part < 64; part += VEC_BYTES) {
            vec_u8 bytes = vec_load(piece + at + part);
            words |= vec_mask(((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10)) << part;
            printed |= vec_mask((vec_i8)bytes > ' ') << part;
            high |= vec_mask((vec_i8)bytes < 0) << part;
        }
        wide |= high & inside;
        words = (words | high) & inside;
        uint64_t signs = printed & ~words & inside, after_word = words << 1 | word_carry;
        starts = write_bit_places(starts, (words & ~after_word) | signs, (uint32_t)at);
        ends =
            write_bit_places(ends, (after_word & ~words) | signs << 1 | sign_carry, (uint32_t)at);
        word_carry = words >> 63;
        sign_carry = signs >> 63;
    }
    runs->count = (size_t)(starts - runs->starts);
    runs->is_ascii = !wide;
}

const struct cut_kernels SIMD_TABLE(cut) = {cut};
