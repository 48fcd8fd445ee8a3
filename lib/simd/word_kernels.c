#include "simd/word_kernels.h"

#include "simd/vec.h"

// Writes where each token starts, empty ones too, and then where one more would. Returns their
// number. A table turns each eight bytes' spaces into offsets, with no branch.
static inline size_t split(const struct word_table *table, struct span text, uint16_t *starts)
{
    uint16_t *out = starts + 1;
    bit_numbers base = {1, 1, 1, 1, 1, 1, 1, 1};
    for (size_t at = 0; at < text.len; at += 64) {
        uint64_t spaces = mask64_equal(text.data + at, ' ') & low_bits(text.len - at);
#pragma GCC unroll 8
        for (int part = 0; part < 8; part++, spaces >>= 8, base += 8) {
            bit_numbers offsets = table->set_bits[spaces & 0xff] + base;
            memcpy(out, &offsets, sizeof offsets);
            out += table->bit_counts[spaces & 0xff];
        }
    }
    starts[0] = 0;
    *out = (uint16_t)(text.len + 1);
    return (size_t)(out - starts);
}

// A bit for each of up to 64 tokens that passes the filter. Nothing here branches on a token, which
// no predictor could learn, so the look-ups all overlap.
static inline uint64_t sift(const struct word_table *table, const char *text,
                            const uint16_t *starts, size_t count)
{
    uint64_t likely = 0;
    size_t next = starts[count];
#pragma GCC unroll 2
    for (size_t i = count; i-- > 0;) {
        size_t start = starts[i];
        likely = likely * 2 + table->filter[word_hash(table, text + start, next - start - 1)];
        next = start;
    }
    return likely;
}

static inline uint32_t word_of(const struct word_table *table, struct span token)
{
    uint32_t slot = table->slots[word_hash(table, token.data, token.len) / WORD_HASHES_PER_SLOT];
    struct word_key key = word_key(token.data, token.len), wanted = table->keys[slot >> 1];
    uint32_t differs = ((key.head ^ wanted.head) | (key.tail ^ wanted.tail)) != 0;
    if (__builtin_expect(differs & slot & WORD_SLOT_CROWDED, 0))
        return strtab_find(table->words, token);
    return ((slot >> 1) - 1) | -differs;
}

static size_t find(const struct word_table *table, struct span piece, uint32_t *position,
                   struct word_hit *hits)
{
    uint16_t starts[WORD_PIECE_BYTES + 16];
    size_t count = split(table, piece, starts);
    struct word_hit *out = hits;
    uint32_t first = *position; // less one for each empty token so far
    for (size_t base = 0; base < count; base += 64) {
        uint64_t likely = sift(table, piece.data, starts + base, MIN(count - base, 64));
        for (; likely; likely &= likely - 1) {
            size_t i = base + (size_t)__builtin_ctzll(likely), len = starts[i + 1] - starts[i] - 1U;
            uint32_t word = word_of(table, (struct span){piece.data + starts[i], len});
            *out = (struct word_hit){word, first + (uint32_t)i, first + (uint32_t)i};
            out += word != STRTAB_NONE;
            first -= len == 0;
        }
    }
    *position = first + (uint32_t)count;
    return (size_t)(out - hits);
}

static size_t find_odd(struct span text)
{
    for (size_t at = 0; at < text.len; at += VEC_BYTES) {
        vec_u8 bytes = vec_load(text.data + at), next = vec_load(text.data + at + 1);
        vec_i8 plain = ((bytes | 0x20) - 'a' < 26) | (bytes - '0' < 10) | (bytes == ' ') |
                       (((bytes == ',') | (bytes == '.')) & (next == ' '));
        uint64_t odd = vec_mask(~plain) & low_bits(text.len - at);
        if (odd)
            return at + (size_t)__builtin_ctzll(odd);
    }
    return text.len;
}

const struct word_kernels SIMD_TABLE(word) = {find, find_odd};
