#include "simd/tally_kernels.h"

#include <stdbool.h>

#include "simd/vec.h"

#define UNROLLED _Pragma("GCC unroll 16")

enum {
    LINE_VECTORS = LINE_BYTES / VEC_BYTES
};

static inline vec_u64 load(const uint8_t *from)
{
    return (vec_u64)vec_load(from);
}

static inline void store(uint8_t *to, vec_u64 bits)
{
    vec_store(to, (vec_u8)bits);
}

// A full adder: leaves the low bit in `sum` and returns the carry.
static inline vec_u64 add3(vec_u64 *sum, vec_u64 a, vec_u64 b)
{
    vec_u64 either = a ^ b, carry = (a & b) | (either & *sum);
    *sum ^= either;
    return carry;
}

static inline void swap_bits(vec_u64 *low, vec_u64 *high, int distance, uint64_t mask)
{
    vec_u64 changed = (*low >> distance ^ *high) & mask;
    *high ^= changed;
    *low ^= changed << distance;
}

// Turns a vector's share of a line of byte counters into planes: four of them if no byte is above
// 15, else eight. This transposes a square of bits in each byte position.
static inline void bytes_to_planes(const uint8_t *bytes, int count, vec_u64 planes[8])
{
    UNROLLED
    for (int i = 0; i < 4; i++) {
        planes[i] = load(bytes + i * LINE_BYTES);
        planes[i + 4] = load(bytes + (i + 4) * LINE_BYTES);
        if (count == 4)
            planes[i] |= planes[i + 4] << 4;
        else
            swap_bits(&planes[i], &planes[i + 4], 4, 0x0f0f0f0f0f0f0f0f);
    }
    UNROLLED
    for (int i = 0; i < count; i += 4) {
        swap_bits(&planes[i], &planes[i + 2], 2, 0x3333333333333333);
        swap_bits(&planes[i + 1], &planes[i + 3], 2, 0x3333333333333333);
        swap_bits(&planes[i], &planes[i + 1], 1, 0x5555555555555555);
        swap_bits(&planes[i + 2], &planes[i + 3], 1, 0x5555555555555555);
    }
}

static inline bool any_byte_reaches(const uint8_t *bytes, uint8_t least)
{
    vec_i8 reached = {0};
    UNROLLED
    for (int at = 0; at < LINE_NAMES; at += VEC_BYTES)
        reached |= vec_load(bytes + at) >= least;
    return vec_mask(reached);
}

static inline __attribute__((always_inline)) void set_planes(struct tally *tally,
                                                             const uint8_t *bytes, int count)
{
    size_t depth = tally->depth;
    for (size_t i = 0; i < tally->live_count; i++) {
        size_t line = tally->live[i];
        UNROLLED
        for (int at = 0; at < LINE_BYTES; at += VEC_BYTES) {
            uint8_t *to = tally->planes + line * depth * LINE_BYTES + at;
            vec_u64 planes[8];
            bytes_to_planes(bytes + line * LINE_NAMES + at, count, planes);
            // Planes past the depth are zero, and fall on a later line, which is set after this.
            UNROLLED
            for (int plane = 0; plane < 8; plane++)
                store(to + plane * LINE_BYTES, plane < count ? planes[plane] : (vec_u64){0});
            for (size_t plane = 8; plane < depth; plane++)
                store(to + plane * LINE_BYTES, (vec_u64){0});
        }
    }
}

static void start(struct tally *tally, const uint8_t *bytes, unsigned most, uint64_t rest)
{
    size_t kept = 0;
    for (size_t i = 0, count = tally->live_count; i < count; i++) {
        uint32_t line = tally->live[i], need = tally->need[line];
        tally->live[kept] = line;
        kept += need <= rest || any_byte_reaches(bytes + line * LINE_NAMES, (uint8_t)(need - rest));
    }
    tally->live_count = kept;
    if (most < 16)
        set_planes(tally, bytes, 4);
    else
        set_planes(tally, bytes, 8);
}

static void add_bytes(struct tally *tally, const uint8_t *bytes)
{
    for (size_t i = 0; i < tally->live_count; i++) {
        size_t line = tally->live[i];
        for (int at = 0; at < LINE_BYTES; at += VEC_BYTES) {
            uint8_t *to = tally->planes + line * tally->depth * LINE_BYTES + at;
            vec_u64 planes[8], carry = {0};
            bytes_to_planes(bytes + line * LINE_NAMES + at, 8, planes);
            for (size_t plane = 0; plane < tally->depth; plane++, to += LINE_BYTES) {
                vec_u64 sum = load(to);
                carry = add3(&sum, carry, plane < 8 ? planes[plane] : (vec_u64){0});
                store(to, sum);
            }
        }
    }
}

// Adds a vector of each row to three planes, and returns the carry out of them.
static inline vec_u64 add_eight(uint8_t *planes, const uint8_t *const rows[TALLY_ROWS], size_t at)
{
    vec_u64 ones = load(planes), twos = load(planes + LINE_BYTES);
    vec_u64 fours = load(planes + 2 * LINE_BYTES), carries[2];
    UNROLLED
    for (int half = 0; half < 2; half++, rows += 4) {
        vec_u64 first = add3(&ones, load(rows[0] + at), load(rows[1] + at));
        vec_u64 second = add3(&ones, load(rows[2] + at), load(rows[3] + at));
        carries[half] = add3(&twos, first, second);
    }
    vec_u64 eights = add3(&fours, carries[0], carries[1]);
    store(planes, ones);
    store(planes + LINE_BYTES, twos);
    store(planes + 2 * LINE_BYTES, fours);
    return eights;
}

static void add_rows(struct tally *tally, const uint8_t *const given[TALLY_ROWS], size_t level)
{
    const uint8_t *rows[TALLY_ROWS]; // a copy that no store can change stays in registers
    memcpy(rows, given, sizeof rows);
    size_t line_size = tally->depth * LINE_BYTES;
    for (size_t i = 0, count = tally->live_count; i < count; i++) {
        size_t line = tally->live[i], ahead = (size_t)tally->live[i + TALLY_AHEAD] * LINE_BYTES;
        UNROLLED
        for (int row = 0; row < TALLY_ROWS; row++)
            __builtin_prefetch(rows[row] + ahead);
        uint8_t *plane = tally->planes + line * line_size, *end = plane + line_size;
        plane += level * LINE_BYTES;
        vec_u64 carries[LINE_VECTORS];
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++)
            carries[v] = add_eight(plane + v * VEC_BYTES, rows, line * LINE_BYTES + v * VEC_BYTES);
        for (plane += TALLY_ROW_PLANES * LINE_BYTES; plane < end; plane += LINE_BYTES) {
            UNROLLED
            for (int v = 0; v < LINE_VECTORS; v++) {
                vec_u64 bits = load(plane + v * VEC_BYTES);
                store(plane + v * VEC_BYTES, bits ^ carries[v]);
                carries[v] &= bits;
            }
        }
    }
}

// Sets a bit for each counter of the line that is at least `least`; false if there is none.
static inline bool mark(const struct tally *tally, size_t line, uint32_t least,
                        vec_u64 marks[LINE_VECTORS])
{
    static const uint64_t unless_set[2] = {UINT64_MAX, 0};
    const uint8_t *plane = tally->planes + line * tally->depth * LINE_BYTES;
    UNROLLED
    for (int v = 0; v < LINE_VECTORS; v++)
        marks[v] = ~(vec_u64){0};
    // A counter is large enough if adding the complement of `least`, and 1, carries out.
    for (size_t i = 0; i < tally->depth; i++, plane += LINE_BYTES, least >>= 1) {
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++) {
            vec_u64 bits = load(plane + v * VEC_BYTES);
            marks[v] = (marks[v] & bits) | ((marks[v] | bits) & unless_set[least & 1]);
        }
    }
    vec_u64 any = {0};
    UNROLLED
    for (int v = 0; v < LINE_VECTORS; v++)
        any |= marks[v];
    return vec_mask((vec_u8)any != 0);
}

static void prune(struct tally *tally, uint64_t rest)
{
    size_t kept = 0;
    for (size_t i = 0, count = tally->live_count; i < count; i++) {
        uint32_t line = tally->live[i], need = tally->need[line];
        vec_u64 marks[LINE_VECTORS];
        tally->live[kept] = line;
        kept += mark(tally, line, need > rest ? (uint32_t)(need - rest) : 0, marks);
    }
    tally->live_count = kept;
}

static inline bool mark_needed(const struct tally *tally, size_t line, uint32_t least,
                               vec_u64 marks[LINE_VECTORS])
{
    return mark(tally, line, least > tally->need[line] ? least : tally->need[line], marks);
}

static size_t count(const struct tally *tally, uint32_t least)
{
    size_t total = 0;
    for (size_t i = 0; i < tally->live_count; i++) {
        vec_u64 marks[LINE_VECTORS];
        uint64_t words[LINE_BYTES / 8];
        mark_needed(tally, tally->live[i], least, marks);
        memcpy(words, marks, sizeof words);
        UNROLLED
        for (int word = 0; word < LINE_BYTES / 8; word++)
            total += (size_t)__builtin_popcountll(words[word]);
    }
    return total;
}

static inline uint32_t counter(const struct tally *tally, uint32_t name)
{
    size_t line = name / LINE_NAMES, byte = name % LINE_BYTES;
    unsigned bit = bitmap_bit(name);
    const uint8_t *planes = tally->planes + line * tally->depth * LINE_BYTES + byte;
    uint64_t sum = 0;
    for (size_t plane = tally->depth; plane-- > 0;)
        sum = 2 * sum + (planes[plane * LINE_BYTES] & 1U << bit);
    return (uint32_t)(sum >> bit);
}

static inline size_t list_marks(const vec_u64 marks[LINE_VECTORS], uint32_t line, uint32_t *names)
{
    uint64_t ordered[8] = {0}; // a bit for each name in turn
    unsigned busy = 0;
    UNROLLED
    for (int bit = 0; bit < 8; bit++) {
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++)
            ordered[bit] |= vec_mask((vec_i8)(marks[v] << (7 - bit)) < 0) << v * VEC_BYTES;
        busy |= (unsigned)(ordered[bit] != 0) << bit;
    }
    size_t found = 0;
    while (busy) {
        unsigned word = (unsigned)__builtin_ctz(busy);
        names[found++] = line * LINE_NAMES + word * 64 + (unsigned)__builtin_ctzll(ordered[word]);
        ordered[word] &= ordered[word] - 1;
        busy ^= (unsigned)(ordered[word] == 0) << word;
    }
    return found;
}

static size_t collect(const struct tally *tally, uint32_t least, uint32_t *names, uint32_t *counts)
{
    size_t found = 0;
    for (size_t i = 0; i < tally->live_count; i++) {
        vec_u64 marks[LINE_VECTORS];
        if (mark_needed(tally, tally->live[i], least, marks))
            found += list_marks(marks, tally->live[i], names + found);
    }
    for (size_t i = 0; i < found; i++)
        counts[i] = counter(tally, names[i]);
    return found;
}

static size_t list_bitmap(const uint8_t *bitmap, size_t lines, uint32_t *names)
{
    size_t found = 0;
    for (uint32_t line = 0; line < lines; line++, bitmap += LINE_BYTES) {
        vec_u64 marks[LINE_VECTORS];
        memcpy(marks, bitmap, sizeof marks);
        found += list_marks(marks, line, names + found);
    }
    return found;
}

const struct tally_kernels SIMD_TABLE(tally) = {start, add_bytes, add_rows,   prune,
                                                count, collect,   list_bitmap};
