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
    vec_u64 differ = a ^ *sum;
    *sum = differ ^ b;
    return (a | differ) ^ (differ & *sum);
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

static inline void clear_line(uint8_t *bytes)
{
    vec_u64 zero = {0};
    __asm__(""
            : "+m"(zero)); // or the stores become a call or a string instruction, which is slower
    UNROLLED
    for (int at = 0; at < LINE_NAMES; at += VEC_BYTES)
        store(bytes + at, zero);
}

static inline __attribute__((always_inline)) void start_planes(struct tally *tally, int count,
                                                               unsigned most, uint64_t rest)
{
    const int written = count == 4 ? 6 : 8; // enough planes for most queries
    size_t depth = tally->depth, live = 0;
    for (size_t line = 0, line_count = tally->line_count; line < line_count; line++) {
        uint8_t *bytes = tally->bytes + line * LINE_NAMES;
        uint64_t need = tally->need[line];
        if (need <= rest ||
            (need <= rest + most && any_byte_reaches(bytes, (uint8_t)(need - rest)))) {
            tally->live[live++] = (uint32_t)line;
            UNROLLED
            for (int at = 0; at < LINE_BYTES; at += VEC_BYTES) {
                uint8_t *to = tally->planes + line * depth * LINE_BYTES + at;
                vec_u64 planes[8];
                bytes_to_planes(bytes + at, count, planes);
                // Planes past the depth are zero, and fall on a later line, which is set after
                // this.
                UNROLLED
                for (int plane = 0; plane < written; plane++)
                    store(to + plane * LINE_BYTES, plane < count ? planes[plane] : (vec_u64){0});
                for (size_t plane = written; plane < depth; plane++)
                    store(to + plane * LINE_BYTES, (vec_u64){0});
            }
        }
        clear_line(bytes);
    }
    tally->live_count = live;
}

static void start(struct tally *tally, unsigned most, uint64_t rest)
{
    if (most < 16)
        start_planes(tally, 4, most, rest);
    else
        start_planes(tally, 8, most, rest);
}

static void add_bytes(struct tally *tally)
{
    size_t depth = tally->depth;
    for (size_t i = 0; i < tally->live_count; i++) {
        size_t line = tally->live[i];
        for (int at = 0; at < LINE_BYTES; at += VEC_BYTES) {
            uint8_t *to = tally->planes + line * depth * LINE_BYTES + at;
            vec_u64 planes[8], carry = {0};
            bytes_to_planes(tally->bytes + line * LINE_NAMES + at, 8, planes);
            for (size_t plane = 0; plane < depth; plane++, to += LINE_BYTES) {
                vec_u64 sum = load(to);
                carry = add3(&sum, carry, plane < 8 ? planes[plane] : (vec_u64){0});
                store(to, sum);
            }
        }
    }
    memset(tally->bytes, 0, tally->line_count * LINE_NAMES);
}

// Adds a vector of each of 4, 8 or 16 rows to as many planes as that takes, and returns the carry.
static inline __attribute__((always_inline)) vec_u64
add_vectors(uint8_t *planes, int plane_count, const uint8_t *const *rows, size_t at)
{
    const unsigned row_count = 1U << plane_count;
    vec_u64 sums[TALLY_ROW_PLANES], waiting[TALLY_ROW_PLANES + 1];
    UNROLLED
    for (int plane = 0; plane < plane_count; plane++)
        sums[plane] = load(planes + plane * LINE_BYTES);
    // A binary counter of the rows: each carry waits at its plane for a second one.
    UNROLLED
    for (unsigned row = 0; row < row_count; row++) {
        vec_u64 carry = load(rows[row] + at);
        int full = __builtin_ctz(~row);
        UNROLLED
        for (int plane = 0; plane < full; plane++)
            carry = add3(&sums[plane], waiting[plane], carry);
        waiting[full] = carry;
    }
    UNROLLED
    for (int plane = 0; plane < plane_count; plane++)
        store(planes + plane * LINE_BYTES, sums[plane]);
    return waiting[plane_count];
}

static inline __attribute__((always_inline)) void
add_group(struct tally *tally, const struct row_group *group, size_t first_line, int plane_count)
{
    static const _Alignas(LINE_BYTES) uint8_t no_names[TILE_LINES * LINE_BYTES];
    const unsigned row_count = 1U << plane_count;
    const uint8_t *rows[TALLY_ROWS];
    UNROLLED
    for (unsigned row = 0; row < row_count; row++)
        rows[row] = row < group->row_count ? group->rows[row] + first_line * LINE_BYTES : no_names;
    size_t line_size = tally->depth * LINE_BYTES, level_start = (size_t)group->level * LINE_BYTES;
    for (size_t i = 0, count = tally->live_count; i < count; i++) {
        size_t line = tally->live[i], ahead = (size_t)tally->live[i + TALLY_AHEAD] * LINE_BYTES;
        UNROLLED
        for (unsigned row = 0; row < row_count; row++)
            __builtin_prefetch(rows[row] + ahead);
        uint8_t *plane = tally->planes + line * line_size, *end = plane + line_size;
        plane += level_start;
        vec_u64 carries[LINE_VECTORS];
        UNROLLED
        for (int v = 0; v < LINE_VECTORS; v++)
            carries[v] = add_vectors(plane + v * VEC_BYTES, plane_count, rows,
                                     line * LINE_BYTES + v * VEC_BYTES);
        for (plane += plane_count * LINE_BYTES; plane < end; plane += LINE_BYTES) {
            UNROLLED
            for (int v = 0; v < LINE_VECTORS; v++) {
                vec_u64 bits = load(plane + v * VEC_BYTES);
                store(plane + v * VEC_BYTES, bits ^ carries[v]);
                carries[v] &= bits;
            }
        }
    }
}

static void add_rows(struct tally *tally, const struct row_group *group, size_t first_line)
{
    if (group->row_count <= 4)
        add_group(tally, group, first_line, 2);
    else if (group->row_count <= 8)
        add_group(tally, group, first_line, 3);
    else
        add_group(tally, group, first_line, 4);
}

const struct tally_kernels SIMD_TABLE(tally) = {start, add_bytes, add_rows};
