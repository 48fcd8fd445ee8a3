#include "simd/learn_kernels.h"

#include "simd/vec_parts.h"
#include "simd/vec_products.h"

enum {
    ROW_PARTS = LEARNT_DIMS / WIDTH,
    PARTS_AT_ONCE = 12, // as many sums as every path can keep in registers
    CODE_PARTS = LEARNT_DIMS / VEC_BYTES,
    UNIT_PARTS = SCORE_UNIT / WIDTH,
    BIAS = 128
};

static inline __attribute__((always_inline)) void sum_rows(struct row *sum, const struct row *rows,
                                                           const uint32_t *chosen,
                                                           const float *weights, size_t count)
{
    for (size_t first = 0; first < ROW_PARTS; first += PARTS_AT_ONCE) {
        vec_f32 sums[PARTS_AT_ONCE];
#pragma GCC unroll 12
        for (size_t part = 0; part < PARTS_AT_ONCE; part++)
            sums[part] = (vec_f32){0};
        for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 12
            for (size_t part = 0; part < PARTS_AT_ONCE; part++) {
                vec_f32 values = load_floats(rows[chosen[i]].values, first + part);
                sums[part] += weights ? values * weights[i] : values;
            }
        }
#pragma GCC unroll 12
        for (size_t part = 0; part < PARTS_AT_ONCE; part++)
            store_floats(sum->values, first + part, sums[part]);
    }
}

static void sum(struct row *sum, const struct row *rows, const uint32_t *chosen,
                const float *weights, size_t count)
{
    if (weights)
        sum_rows(sum, rows, chosen, weights, count);
    else
        sum_rows(sum, rows, chosen, NULL, count);
}

static float dot(const struct row *a, const struct row *b)
{
    vec_f32 sums[UNIT_PARTS] = {0};
#pragma GCC unroll 48
    for (size_t part = 0; part < ROW_PARTS; part++)
        sums[part % UNIT_PARTS] += load_floats(a->values, part) * load_floats(b->values, part);
    return add_up_sixteen(sums);
}

static void blend(struct row *row, float keep, const struct row *other, float weight)
{
#pragma GCC unroll 12
    for (size_t part = 0; part < ROW_PARTS; part++)
        store_floats(row->values, part,
                     load_floats(row->values, part) * keep +
                         load_floats(other->values, part) * weight);
}

// These two are plain loops of a known length, which the compiler turns into vector code.
static void code(struct learnt_vector *restrict coded, const struct row *restrict row, float scale)
{
    for (size_t i = 0; i < LEARNT_DIMS; i++) {
        int32_t whole = (int32_t)(row->values[i] * scale + (BIAS + 0.5F));
        whole = whole < BIAS - CODE_MOST ? BIAS - CODE_MOST : whole;
        coded->codes[i] = (uint8_t)(whole > BIAS + CODE_MOST ? BIAS + CODE_MOST : whole);
    }
}

static void add_coded(struct row *restrict row, const struct learnt_vector *restrict coded,
                      float scale)
{
    for (size_t i = 0; i < LEARNT_DIMS; i++)
        row->values[i] += (float)(coded->codes[i] - BIAS) * scale;
}

// The sums of neighbouring lanes: those of `a`, then those of `b`.
static inline vec_i32 add_neighbours(vec_i32 a, vec_i32 b)
{
#if VEC_BYTES == 64
    return __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,
                                   30) +
           __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
#elif VEC_BYTES == 32
    return (vec_i32)_mm256_permute4x64_epi64(_mm256_hadd_epi32((__m256i)a, (__m256i)b), 0xd8);
#else
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
#endif
}

// Lanes that add up to the dot product with biased codes, in their low 16 bits at least.
static inline vec_i32 partial_dots(const vec_u8 one[CODE_PARTS], const uint8_t *other)
{
    vec_sums sums = {0};
#pragma GCC unroll 12
    for (size_t part = 0; part < CODE_PARTS; part++)
        sums = add_products(sums, vec_load(other + part * VEC_BYTES), one[part]);
    return widen(sums);
}

static inline int32_t add_lanes(vec_i32 lanes)
{
#pragma GCC unroll 4
    for (size_t left = WIDTH; left > 1; left /= 2)
        lanes = add_neighbours(lanes, lanes);
    return lanes[0];
}

static void cosines(const struct learnt_vector *one, const struct learnt_vector *others,
                    size_t count, float *out)
{
    const float scale = 1.F / (UNIT_CODE * UNIT_CODE);
    // Take the bias off one side, and find what the other side's bias adds to each product.
    vec_u8 plain[CODE_PARTS];
    vec_sums biases = {0};
#pragma GCC unroll 12
    for (size_t part = 0; part < CODE_PARTS; part++) {
        plain[part] = vec_load(one->codes + part * VEC_BYTES) ^ BIAS;
        biases = add_products(biases, (vec_u8){0} + BIAS, plain[part]);
    }
    int32_t bias = add_lanes(widen(biases));
    size_t done = 0;
    for (; done + WIDTH <= count; done += WIDTH) {
        // A tree of additions leaves the product with each of WIDTH others in a lane of its own.
        vec_i32 dots[WIDTH / 2];
#pragma GCC unroll 8
        for (size_t i = 0; i < WIDTH / 2; i++)
            dots[i] = add_neighbours(partial_dots(plain, others[done + 2 * i].codes),
                                     partial_dots(plain, others[done + 2 * i + 1].codes));
#pragma GCC unroll 8
        for (size_t i = 0; i < WIDTH / 2 - 1; i++)
            dots[i % (WIDTH / 2)] =
                add_neighbours(dots[2 * i % (WIDTH / 2)], dots[(2 * i + 1) % (WIDTH / 2)]);
        vec_i32 whole = (vec_i32)((vec_u32)(dots[WIDTH / 2 - 2] - bias) << 16) >> 16;
        vec_store(out + done, (vec_u8)(to_floats(whole) * scale));
    }
    for (; done < count; done++)
        out[done] =
            (float)(int16_t)(add_lanes(partial_dots(plain, others[done].codes)) - bias) * scale;
}

// Adds the positions of a part's true lanes to a list, and returns its new length.
static inline size_t list_lanes(vec_i32 truth, size_t part, uint32_t *list, size_t count)
{
    uint64_t lanes = vec_mask((vec_i8)truth) & UINT64_C(0x1111111111111111);
    for (; lanes; lanes &= lanes - 1)
        list[count++] = (uint32_t)(part * WIDTH + (size_t)__builtin_ctzll(lanes) / 4);
    return count;
}

static size_t above(const float *values, size_t count, float bar, uint32_t *positions)
{
    size_t found = 0;
    for (size_t part = 0; part < count / WIDTH; part++)
        found = list_lanes(load_floats(values, part) > bar, part, positions, found);
    for (size_t i = count / WIDTH * WIDTH; i < count; i++)
        if (values[i] > bar)
            positions[found++] = (uint32_t)i;
    return found;
}

static float exponentiate(float *cosines, size_t count, float sharpness, const uint32_t *labels,
                          uint32_t label, float *column_sums)
{
    vec_f32 sums[UNIT_PARTS] = {0};
    for (size_t first = 0; first < count / WIDTH; first += UNIT_PARTS) {
#pragma GCC unroll 4
        for (size_t i = 0; i < UNIT_PARTS; i++) {
            size_t part = first + i;
            vec_i32 counts = load_ints((const int32_t *)labels, part) != (int32_t)label;
            vec_f32 terms = exp_floats((load_floats(cosines, part) - 1) * sharpness);
            terms = (vec_f32)((vec_i32)terms & counts);
            store_floats(cosines, part, terms);
            store_floats(column_sums, part, load_floats(column_sums, part) + terms);
            sums[i] += terms;
        }
    }
    return add_up_sixteen(sums);
}

static size_t heavy_terms(const struct term_line *line, uint32_t *columns)
{
    size_t count = 0;
    for (size_t part = 0; part < line->count / WIDTH; part++) {
        vec_f32 shares = load_floats(line->terms, part) *
                         (load_floats(line->inverse_sums, part) + line->inverse_sum);
        count = list_lanes(shares > load_floats(line->bars, part), part, columns, count);
    }
    return count;
}

const struct learn_kernels SIMD_TABLE(learn) = {sum,     dot,   blend,        code,       add_coded,
                                                cosines, above, exponentiate, heavy_terms};
