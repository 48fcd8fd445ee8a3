#include "simd/dense_kernels.h"

#include "base/span.h"
#include "simd/vec_parts.h"
#include "simd/vec_products.h"

enum {
    CACHE_LINE = 64,
    DOTS_AT_ONCE = 2,
    PARTS = BLOCK_NAMES / WIDTH, // vectors in a step of a block, and in a unit of a row
    GROUP = 8 / PARTS            // queries at a time: eight sums keep the multipliers busy
};

static inline vec_sums add_step(vec_sums sums, vec_u8 names, int32_t step)
{
    return add_products(sums, names, (vec_u8)((vec_i32){0} + step));
}

// The words of a group's queries are interleaved. A run's steps follow a word to start its sums
// from, which cancels the bias.
static void set_query(struct coded_queries *queries, size_t query, const int8_t *codes)
{
    size_t steps = queries->steps;
    int32_t *word = queries->words + query / GROUP * GROUP * query_words(steps) + query % GROUP;
    for (size_t first = 0; first < steps; first += RUN_STEPS, word += GROUP) {
        int32_t *start = word;
        vec_sums bias = {0};
        for (size_t step = first; step < MIN(first + RUN_STEPS, steps); step++) {
            word += GROUP;
            memcpy(word, codes + step * STEP_DIMS, sizeof *word);
            bias = add_step(bias, (vec_u8){0} + CODE_BIAS, *word);
        }
        *start = ((vec_i32)-bias)[0];
    }
}

static inline void add_run(vec_i32 totals[GROUP][PARTS], const uint8_t *codes, const int32_t *words,
                           size_t steps)
{
    vec_sums sums[GROUP][PARTS];
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++)
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            sums[q][part] = (vec_sums)((vec_i32){0} + words[q]);
    const uint8_t *end = codes + steps * BLOCK_STEP_BYTES;
    do {
        words += GROUP;
#pragma GCC unroll 8
        for (size_t q = 0; q < GROUP; q++)
#pragma GCC unroll 8
            for (size_t part = 0; part < PARTS; part++)
                sums[q][part] =
                    add_step(sums[q][part], vec_load(codes + part * VEC_BYTES), words[q]);
        codes += BLOCK_STEP_BYTES;
    } while (codes != end);
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++)
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            totals[q][part] += widen(sums[q][part]);
}

// Of a mask with a bit for each byte, the bits of the 32-bit lanes' signs.
#define LANE_SIGNS UINT64_C(0x8888888888888888)

struct passes {
    size_t count;
    uint16_t queries[DENSE_QUERIES_MOST + 1];
    uint64_t names[DENSE_QUERIES_MOST + 1]; // as in LANE_SIGNS
};

// A total that is not negative has passed. Most groups have none.
static inline void note_passes(vec_i32 totals[GROUP][PARTS], size_t first, struct passes *passes)
{
    vec_i32 all = totals[0][0];
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++)
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            all &= totals[q][part];
    if (!(~vec_mask((vec_i8)all) & LANE_SIGNS & low_bits(VEC_BYTES)))
        return;
    size_t count = passes->count;
#pragma GCC unroll 8
    for (size_t q = 0; q < GROUP; q++) {
        uint64_t failed = 0;
#pragma GCC unroll 8
        for (size_t part = 0; part < PARTS; part++)
            failed |= vec_mask((vec_i8)totals[q][part]) << part * VEC_BYTES;
        passes->queries[count] = (uint16_t)(first + q);
        passes->names[count] = ~failed & LANE_SIGNS;
        count += (~failed & LANE_SIGNS) != 0;
    }
    passes->count = count;
}

static size_t list_pairs(const struct passes *passes, size_t query_count, struct dense_pair *pairs)
{
    size_t count = 0;
    for (size_t i = 0; i < passes->count && passes->queries[i] < query_count; i++) {
        // Two at a time, the second perhaps spare, saves most of the mispredicted branches.
        uint64_t names = passes->names[i];
        do {
#pragma GCC unroll 8
            for (int twice = 0; twice < 2; twice++, names &= names - 1) {
                int name = __builtin_ctzll(names | UINT64_C(1) << 63) / 4;
                pairs[count] = (struct dense_pair){passes->queries[i], (uint16_t)name};
                count += names != 0;
            }
        } while (names);
    }
    return count;
}

static size_t filter(const struct coded_queries *queries, const struct coded_block *block,
                     struct dense_pair *pairs)
{
    size_t steps = queries->steps;
    int32_t starts[DENSE_QUERIES_MOST];
    for (size_t q = 0; q < queries->count; q += WIDTH) {
        vec_f32 start = (vec_f32)vec_load(queries->length + q) * block->error -
                        (vec_f32)vec_load(queries->bar + q) * block->scale;
        vec_store(starts + q, (vec_u8)(__builtin_convertvector(start, vec_i32) + 1));
    }
    struct passes passes;
    passes.count = 0;
    const int32_t *words = queries->words;
    const uint8_t *codes = block->codes;
    // A full batch has as many runs as the rows have cache lines, and the codes a quarter of that.
    const char *rows_ahead = (const char *)block->rows;
    const uint8_t *codes_ahead = codes + steps * BLOCK_STEP_BYTES;
    for (size_t first = 0; first < queries->count; first += GROUP) {
        vec_i32 totals[GROUP][PARTS];
#pragma GCC unroll 8
        for (size_t q = 0; q < GROUP; q++)
#pragma GCC unroll 8
            for (size_t part = 0; part < PARTS; part++)
                totals[q][part] = (vec_i32){0} + starts[first + q];
        for (size_t step = 0; step < steps; step += RUN_STEPS) {
            size_t run = MIN(steps - step, RUN_STEPS);
            __builtin_prefetch(codes_ahead, 0, 2);
            __builtin_prefetch(rows_ahead, 0, 2);
            codes_ahead += CACHE_LINE / 4;
            rows_ahead += CACHE_LINE;
            add_run(totals, codes + step * BLOCK_STEP_BYTES, words, run);
            words += (run + 1) * GROUP;
        }
        note_passes(totals, first, &passes);
    }
    return list_pairs(&passes, queries->count, pairs);
}

// More than one at a time, since one alone waits for its own additions.
static inline __attribute__((always_inline)) void some_dots(const float *queries,
                                                            const float *names, size_t width,
                                                            const struct dense_pair *pairs,
                                                            size_t count, float *out)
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

const struct dense_kernels SIMD_TABLE(dense) = {set_query, filter, dots};
