#include "simd/mark_kernels.h"

#include <stdbool.h>

#include "simd/vec.h"

#define UNROLLED _Pragma("GCC unroll 16")

enum {
    LINE_VECTORS = LINE_BYTES / VEC_BYTES
};

// Marks the counters of the line that are at least `least`; false if there is none.
static inline bool mark_line(struct tally *tally, size_t line, size_t depth, uint32_t least)
{
    static const uint64_t unless_set[2] = {UINT64_MAX, 0};
    const uint8_t *plane = tally->planes + line * depth * LINE_BYTES;
    vec_u8 marks[LINE_VECTORS], any = {0};
    UNROLLED
    for (int v = 0; v < LINE_VECTORS; v++)
        marks[v] = ~(vec_u8){0};
    // A counter is large enough if adding the complement of `least`, and 1, carries out.
    for (size_t i = 0; i < depth; i++, plane += LINE_BYTES, least >>= 1) {
        vec_u8 complement = (vec_u8)((vec_u64){0} + unless_set[least & 1]);
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++) {
            vec_u8 bits = vec_load(plane + v * VEC_BYTES);
            marks[v] = (marks[v] & bits) | ((marks[v] | bits) & complement);
        }
    }
    UNROLLED
    for (int v = 0; v < LINE_VECTORS; v++) {
        vec_store(tally->marks + line * LINE_BYTES + v * VEC_BYTES, marks[v]);
        any |= marks[v];
    }
    return vec_mask(any != 0);
}

static void mark(struct tally *tally, uint64_t rest)
{
    size_t kept = 0, depth = tally->depth, count = tally->live_count;
    bool any[TILE_LINES];
    for (size_t i = 0; i < count; i++) {
        uint32_t line = tally->live[i], need = tally->need[line];
        any[i] = mark_line(tally, line, depth, need > rest ? (uint32_t)(need - rest) : 0);
    }
    for (size_t i = 0; i < count; i++) {
        tally->live[kept] = tally->live[i];
        kept += any[i];
    }
    tally->live_count = kept;
}

// The bits that two lines have in common.
static inline size_t count_both(const uint8_t *a, const uint8_t *b)
{
    size_t total = 0;
    UNROLLED
    for (int at = 0; at < LINE_BYTES; at += sizeof(uint64_t)) {
        uint64_t left, right;
        memcpy(&left, a + at, sizeof left);
        memcpy(&right, b + at, sizeof right);
        total += (size_t)__builtin_popcountll(left & right);
    }
    return total;
}

// Finds the k-th highest count a bit at a time. The marks follow the counters that match it so far.
static uint32_t kth_count(struct tally *tally, size_t k)
{
    size_t depth = tally->depth, count = tally->live_count;
    uint32_t kth = 0;
    for (size_t level = depth; level-- > 0;) {
        const uint8_t *planes = tally->planes + level * LINE_BYTES;
        size_t higher = 0;
        for (size_t i = 0; i < count; i++) {
            size_t at = (size_t)tally->live[i] * LINE_BYTES;
            higher += count_both(tally->marks + at, planes + at * depth);
        }
        uint8_t flip = higher >= k ? 0 : UINT8_MAX;
        kth |= (uint32_t)(higher >= k) << level;
        k -= higher >= k ? 0 : higher;
        for (size_t i = 0; i < count; i++) {
            size_t at = (size_t)tally->live[i] * LINE_BYTES;
            UNROLLED
            for (size_t part = 0; part < LINE_BYTES; part += VEC_BYTES) {
                uint8_t *marks = tally->marks + at + part;
                vec_store(marks, vec_load(marks) & (vec_load(planes + at * depth + part) ^ flip));
            }
        }
    }
    return kth;
}

static uint32_t mark_highest(struct tally *tally, size_t k, size_t crowd)
{
    size_t marked = 0;
    for (size_t i = 0; i < tally->live_count && marked <= crowd; i++) {
        const uint8_t *marks = tally->marks + tally->live[i] * LINE_BYTES;
        marked += count_both(marks, marks);
    }
    if (marked <= crowd)
        return 0;
    uint32_t kth = kth_count(tally, k);
    for (size_t i = 0; i < tally->live_count; i++) {
        uint32_t line = tally->live[i], need = tally->need[line];
        mark_line(tally, line, tally->depth, need > kth ? need : kth);
    }
    return kth;
}

static inline uint32_t counter(const struct tally *tally, size_t depth, uint32_t name)
{
    const uint8_t *planes =
        tally->planes + name / LINE_NAMES * depth * LINE_BYTES + name % LINE_BYTES;
    uint32_t bit = 1U << bitmap_bit(name);
    uint64_t sum = 0;
    UNROLLED
    for (size_t plane = 0; plane < 8; plane++)
        sum |= (planes[plane * LINE_BYTES] & bit) << plane;
    for (size_t plane = 8; plane < depth; plane++)
        sum |= (uint64_t)(planes[plane * LINE_BYTES] & bit) << plane;
    return (uint32_t)(sum >> bitmap_bit(name) & low_bits(depth));
}

// A word with a bit for each of 64 names in turn.
struct counter_word {
    uint64_t bits;
    uint32_t first_name;
};

// Writes those of a line's words that are not empty.
static inline size_t order_line(const uint8_t *bits, uint32_t line, struct counter_word *words)
{
    size_t count = 0;
    vec_u8 vectors[LINE_VECTORS];
    UNROLLED
    for (int v = 0; v < LINE_VECTORS; v++)
        vectors[v] = vec_load(bits + v * VEC_BYTES);
    UNROLLED
    for (unsigned bit = 0; bit < 8; bit++) {
        uint64_t word = 0;
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++)
            word |= vec_mask((vec_i8)((vec_u64)vectors[v] << (7 - bit)) < 0) << v * VEC_BYTES;
        words[count] = (struct counter_word){word, line * LINE_NAMES + bit * 64};
        count += word != 0;
    }
    return count;
}

// Writing a fixed number of names, some of them spare, saves a mispredicted branch a word.
static inline size_t list_words(const struct counter_word *words, size_t count, uint32_t *names)
{
    size_t found = 0;
    for (const struct counter_word *word = words; word < words + count; word++) {
        uint64_t bits = word->bits;
        uint32_t *out = names + found;
        found += (size_t)__builtin_popcountll(bits);
        do {
            UNROLLED
            for (int i = 0; i < LISTED_AT_ONCE; i++, bits &= bits - 1)
                *out++ = word->first_name + (uint32_t)__builtin_ctzll(bits | (uint64_t)1 << 63);
        } while (bits);
    }
    return found;
}

static size_t collect(const struct tally *tally, uint32_t *names, uint32_t *counts)
{
    struct counter_word words[TILE_LINES * 8];
    size_t word_count = 0, depth = tally->depth;
    for (size_t i = 0; i < tally->live_count; i++) {
        uint32_t line = tally->live[i];
        word_count += order_line(tally->marks + line * LINE_BYTES, line, words + word_count);
    }
    size_t found = list_words(words, word_count, names);
    for (size_t i = 0; i < found; i++)
        counts[i] = counter(tally, depth, names[i]);
    return found;
}

static size_t list_bitmap(const uint8_t *bitmap, size_t lines, uint32_t *names)
{
    size_t found = 0;
    for (uint32_t line = 0; line < lines; line++, bitmap += LINE_BYTES) {
        struct counter_word words[8];
        found += list_words(words, order_line(bitmap, line, words), names + found);
    }
    return found;
}

const struct mark_kernels SIMD_TABLE(mark) = {mark, mark_highest, collect, list_bitmap};
