#include "simd/dense_kernels.h"

#include "base/portable_math.h"
#include "base/span.h"
#include "simd/vec_parts.h"
#include "simd/vec_products.h"

enum {
    CACHE_LINE = 64,
    ALL_LANES = (1 << WIDTH) - 1,
    DOTS_AT_ONCE = 2,
    PARTS = BLOCK_NAMES / WIDTH, // vectors in a step of a block, and in a unit of a row
    GROUP = 8 / PARTS            // queries at a time: eight sums keep the multipliers busy
};

static inline vec_sums add_step(vec_sums sums, vec_u8 names, int32_t step)
{
    return add_products(sums, names, (vec_u8)((vec_i32){0} + step));
}

// A bit for each lane that is negative.
static inline uint16_t lane_signs(vec_u32 lanes)
{
#if VEC_BYTES == 64
    return _mm512_movepi32_mask((__m512i)lanes);
#elif VEC_BYTES == 32
    return (uint16_t)_mm256_movemask_ps((__m256)lanes);
#else
    // The product gathers the top bytes' bits.
    return ((uint32_t)vec_mask((vec_i8)lanes) & 0x8888) * 0x249 >> 12 & 15;
#endif
}

// All are below 2^15.
static inline vec_u32 short_products(vec_u32 lanes, uint32_t factor)
{
#if VEC_BYTES == 32
    return (vec_u32)_mm256_madd_epi16((__m256i)lanes, _mm256_set1_epi32((int)factor));
#else
    return lanes * factor;
#endif
}

// Words lie run by run, and in a run query by query: a word to start the sums from, which cancels
// the bias, and then the steps.
static inline int32_t *run_words(const struct coded_queries *queries, size_t step, size_t query)
{
    return queries->words + (step / RUN_STEPS * DENSE_QUERIES_MOST + query) * (RUN_STEPS + 1);
}

static void set_query(struct coded_queries *queries, size_t query, const int8_t *codes)
{
    for (size_t first = 0; first < queries->steps; first += RUN_STEPS) {
        int32_t *words = run_words(queries, first, query);
        size_t run = MIN(queries->steps - first, RUN_STEPS);
        memcpy(words + 1, codes + first * STEP_DIMS, run * sizeof *words);
        vec_sums bias = {0};
        for (size_t step = 1; step <= run; step++)
            bias = add_step(bias, (vec_u8){0} + CODE_BIAS, words[step]);
        words[0] = ((vec_i32)-bias)[0];
    }
}

// Adds the run that starts at step `first` to the totals of `count` queries.
ALWAYS_INLINE void add_run(vec_u32 totals[][PARTS], const struct coded_queries *queries,
                           const size_t *chosen, size_t count, const uint8_t *codes, size_t first)
{
    vec_sums sums[GROUP][PARTS];
    const int32_t *words[GROUP];
#pragma GCC unroll 8
    for (size_t q = 0; q < count; q++) {
        words[q] = run_words(queries, first, chosen[q]);
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            sums[q][part] = (vec_sums)((vec_i32){0} + words[q][0]);
    }
    codes += first * BLOCK_STEP_BYTES;
    size_t run = MIN(queries->steps - first, RUN_STEPS), step = 0;
    do {
        step++;
#pragma GCC unroll 8
        for (size_t q = 0; q < count; q++)
#pragma GCC unroll 8
            for (size_t part = 0; part < PARTS; part++)
                sums[q][part] =
                    add_step(sums[q][part], vec_load(codes + part * VEC_BYTES), words[q][step]);
        codes += BLOCK_STEP_BYTES;
    } while (step != run);
#pragma GCC unroll 8
    for (size_t q = 0; q < count; q++)
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            totals[q][part] += (vec_u32)widen(sums[q][part]);
}

static void code_dots(const struct coded_queries *queries, size_t query, const uint8_t *codes,
                      int32_t dots[BLOCK_NAMES])
{
    vec_u32 totals[1][PARTS] = {0};
    for (size_t step = 0; step < queries->steps; step += RUN_STEPS)
        add_run(totals, queries, &query, 1, codes, step);
    memcpy(dots, totals, sizeof totals);
}

// The queries that are still in a block. A total is a name's dot product so far, less what it must
// reach, so one that is not negative has passed.
struct live {
    size_t count;
    uint16_t queries[DENSE_QUERIES_MOST + GROUP]; // a whole group can be read past the end
    int32_t starts[DENSE_QUERIES_MOST];           // each query's totals before the first stage
    vec_u32 totals[DENSE_QUERIES_MOST][PARTS];    // by query
};

// Takes the group of live queries from `at` on through a stage, and lists those that a name may yet
// pass from place `kept` on. Returns the next place.
ALWAYS_INLINE size_t run_group(struct live *live, size_t at, size_t kept,
                               const struct coded_queries *queries, const struct coded_block *block,
                               size_t first, bool staged)
{
    vec_u32 totals[GROUP][PARTS];
    size_t chosen[GROUP];
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++) {
        chosen[q] = first ? live->queries[at + q] : at + q;
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            totals[q][part] = first ? live->totals[chosen[q]][part]
                                    : (vec_u32){0} + (uint32_t)live->starts[at + q];
    }
    add_run(totals, queries, chosen, GROUP, block->codes, first);
    for (size_t step = RUN_STEPS; !staged && step < queries->steps; step += RUN_STEPS)
        add_run(totals, queries, chosen, GROUP, block->codes, step);
    size_t stage = first / RUN_STEPS;
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++) {
        vec_u32 all = ~(vec_u32){0};
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++) {
            live->totals[chosen[q]][part] = totals[q][part];
            if (staged)
                totals[q][part] += short_products(
                    (vec_u32)vec_load(block->tails + stage * BLOCK_NAMES + part * WIDTH),
                    queries->tails[stage * DENSE_QUERIES_MOST + chosen[q]]);
            all &= totals[q][part];
        }
        live->queries[kept] = (uint16_t)chosen[q];
        kept += lane_signs(all) != ALL_LANES;
    }
    return kept;
}

// Takes the live queries through the run at step `first`, or through all if the block is not
// staged, and keeps those that a name may yet pass.
ALWAYS_INLINE void run_stage(struct live *live, const struct coded_queries *queries,
                             const struct coded_block *block, size_t first, bool staged)
{
    size_t count = live->count, kept = 0;
    // The last group is filled up with copies of its last query, which all write the same.
    for (size_t i = count; first && i < count + GROUP; i++)
        live->queries[i] = live->queries[count - 1];
    // The first stage of a full batch fetches the next block's codes.
    size_t bytes = queries->steps * BLOCK_STEP_BYTES;
    size_t stride = MIN(bytes * GROUP / (3 * DENSE_QUERIES_MOST), CACHE_LINE);
    const uint8_t *ahead = block->codes + bytes;
    for (size_t at = 0; at < count; at += GROUP) {
        for (size_t line = 0; !first && line < 3; line++, ahead += stride)
            __builtin_prefetch(ahead, 0, 2);
        kept = run_group(live, at, kept, queries, block, first, staged);
    }
    // Drop what only filled up the last group.
    while (kept && (live->queries[kept - 1] >= queries->count ||
                    (kept > 1 && live->queries[kept - 1] == live->queries[kept - 2])))
        kept--;
    live->count = kept;
}

static size_t list_pairs(const struct live *live, struct dense_pair *pairs)
{
    size_t count = 0;
    for (const uint16_t *query = live->queries; query < live->queries + live->count; query++) {
        uint32_t names = 0;
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            names |= (uint32_t)lane_signs(~live->totals[*query][part]) << part * WIDTH;
        // Two at a time, the second perhaps spare, saves most of the mispredicted branches.
        do {
#pragma GCC unroll 8
            for (int twice = 0; twice < 2; twice++, names &= names - 1) {
                pairs[count] =
                    (struct dense_pair){*query, (uint16_t)__builtin_ctz(names | 1U << 31)};
                count += names != 0;
            }
        } while (names);
    }
    return count;
}

static size_t filter(const struct coded_queries *queries, const struct coded_block *block,
                     struct dense_pair *pairs)
{
    struct live live;
    live.count = queries->count;
    for (size_t q = 0; q < queries->count; q += WIDTH) {
        vec_f32 start = (vec_f32)vec_load(queries->length + q) * block->error -
                        (vec_f32)vec_load(queries->bar + q) * block->scale;
        vec_store(live.starts + q, (vec_u8)((vec_u32) __builtin_convertvector(start, vec_i32) + 1));
    }
    if (!block->tails) {
        run_stage(&live, queries, block, 0, false);
        return list_pairs(&live, pairs);
    }
    run_stage(&live, queries, block, 0, true);
    for (size_t step = RUN_STEPS; step < queries->steps && live.count; step += RUN_STEPS)
        run_stage(&live, queries, block, step, true);
    return list_pairs(&live, pairs);
}

// A tile of the product, whose sums stay in registers. Each is made in the order of `inner`.
ALWAYS_INLINE void multiply_tile(const float *left, const float *right, struct product shape,
                                 size_t rows, float *out)
{
    vec_f32 sums[GROUP][PARTS] = {0};
    for (size_t i = 0; i < shape.inner; i++) {
#pragma GCC unroll 8
        for (size_t row = 0; row < rows; row++)
#pragma GCC unroll 8
            for (size_t part = 0; part < PARTS; part++)
                sums[row][part] +=
                    load_floats(right + i * shape.stride, part) * left[row * shape.inner + i];
    }
#pragma GCC unroll 8
    for (size_t row = 0; row < rows; row++)
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            vec_store(out + row * shape.columns + part * WIDTH, (vec_u8)sums[row][part]);
}

static void multiply(const float *left, const float *right, struct product shape, float *out)
{
    for (size_t column = 0; column < shape.columns; column += ROW_UNIT) {
        size_t row = 0;
        for (; row + GROUP <= shape.rows; row += GROUP)
            multiply_tile(left + row * shape.inner, right + column, shape, GROUP,
                          out + row * shape.columns + column);
        for (; row < shape.rows; row++)
            multiply_tile(left + row * shape.inner, right + column, shape, 1,
                          out + row * shape.columns + column);
    }
}

// More than one at a time, since one alone waits for its own additions.
ALWAYS_INLINE void some_dots(const float *queries, const float *names, size_t width,
                             const struct dense_pair *pairs, size_t count, float *out)
{
    vec_f32 sums[DOTS_AT_ONCE][PARTS] = {0};
    for (size_t at = 0; at < width; at += ROW_UNIT) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            const float *query = queries + pairs[i].query * width + at;
            const float *name = names + pairs[i].name * width + at;
#pragma GCC unroll 8
            for (size_t part = 0; part < PARTS; part++)
                sums[i][part] += (vec_f32)vec_load(query + part * WIDTH) *
                                 (vec_f32)vec_load(name + part * WIDTH);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        out[i] = add_up_sixteen(sums[i]);
}

static void dots(const float *queries, const float *names, size_t width,
                 const struct dense_pair *pairs, size_t count, float *out)
{
    size_t done = 0;
    for (; done + DOTS_AT_ONCE <= count; done += DOTS_AT_ONCE)
        some_dots(queries, names, width, pairs + done, DOTS_AT_ONCE, out + done);
    for (; done < count; done++)
        some_dots(queries, names, width, pairs + done, 1, out + done);
}

const struct dense_kernels SIMD_TABLE(dense) = {set_query, filter, code_dots, multiply, dots};
