#include "simd/mixture_kernels.h"

#include "base/portable_math.h"
#include "simd/vec_parts.h"

typedef float quad __attribute__((vector_size(16)));
// A group of topics, or half of one.
typedef float slice __attribute__((vector_size(VEC_BYTES < 32 ? 16 : 32)));
enum {
    SLICES = TOPIC_GROUP * sizeof(float) / sizeof(slice),
    LAST_QUAD = sizeof(slice) / sizeof(float) - 4
};

#define EACH_WORD(word) _Pragma("GCC unroll 4") for (size_t word = 0; (word) < WORD_GROUP; (word)++)

// Each of a group of words' sum over topics of share times weight.
ALWAYS_INLINE quad mix_words(const slice *weights, const slice *shares, size_t slices)
{
    slice sums[WORD_GROUP][SLICES] = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < slices; i += SLICES)
        EACH_WORD(w)
        {
            sums[w][0] += weights[w * slices + i] * shares[i];
            if (SLICES > 1)
                sums[w][SLICES - 1] += weights[w * slices + i + 1] * shares[i + 1];
        }
    quad folded[WORD_GROUP];
    EACH_WORD(w)
    {
        slice low = sums[w][0], high = sums[w][SLICES - 1];
        folded[w] = __builtin_shufflevector(low, low, 0, 1, 2, 3) +
                    __builtin_shufflevector(high, high, LAST_QUAD, LAST_QUAD + 1, LAST_QUAD + 2,
                                            LAST_QUAD + 3);
    }
    quad front = __builtin_shufflevector(folded[0], folded[1], 0, 4, 1, 5) +
                 __builtin_shufflevector(folded[0], folded[1], 2, 6, 3, 7);
    quad back = __builtin_shufflevector(folded[2], folded[3], 0, 4, 1, 5) +
                __builtin_shufflevector(folded[2], folded[3], 2, 6, 3, 7);
    return __builtin_shufflevector(front, back, 0, 1, 4, 5) +
           __builtin_shufflevector(front, back, 2, 3, 6, 7);
}

ALWAYS_INLINE void expect_into(struct mixture fixed, size_t slices, slice *sums)
{
    const slice *shares = (const slice *)fixed.shares;
    // A batch's divisions overlap, and its weights are still in the cache for the second loop.
    for (size_t first = 0; first < fixed.words; first += LINE_FLOATS) {
        size_t end = first + LINE_FLOATS < fixed.words ? first + LINE_FLOATS : fixed.words;
        quad ratios[LINE_FLOATS / WORD_GROUP];
        for (size_t w = first; w < end; w += WORD_GROUP) {
            quad mixed = mix_words((const slice *)fixed.weights + w * slices, shares, slices);
            *(quad *)(fixed.mixed + w) = mixed;
            ratios[(w - first) / WORD_GROUP] = *(const quad *)(fixed.counts + w) / mixed;
        }
        for (size_t w = first; w < end; w += WORD_GROUP) {
            const slice *weights = (const slice *)fixed.weights + w * slices;
            quad ratio = ratios[(w - first) / WORD_GROUP];
#pragma GCC unroll 4
            for (size_t i = 0; i < slices; i++)
                sums[i] +=
                    (weights[i] * ratio[0] + weights[slices + i] * ratio[1]) +
                    (weights[2 * slices + i] * ratio[2] + weights[3 * slices + i] * ratio[3]);
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < slices; i++)
        ((slice *)fixed.expected)[i] = sums[i] * shares[i];
}

// With few topics, a loop of known length is unrolled and its sums stay in registers.
static void expect(struct mixture *mixture)
{
    size_t slices = mixture->stride / TOPIC_GROUP * SLICES;
    if (slices == 2)
        expect_into(*mixture, 2, (slice[2]){0});
    else if (slices == 3 && SLICES == 1)
        expect_into(*mixture, 3, (slice[3]){0});
    else if (slices == 4)
        expect_into(*mixture, 4, (slice[4]){0});
    else
        expect_into(*mixture, slices, memset(mixture->expected, 0, slices * sizeof(slice)));
}

static void expect_precisely(const struct mixture *mixture, const double *shares, double *sums)
{
    typedef float group __attribute__((vector_size(TOPIC_GROUP * sizeof(float))));
    typedef double wide __attribute__((vector_size(TOPIC_GROUP * sizeof(double))));
    size_t groups = mixture->stride / TOPIC_GROUP;
    memset(sums, 0, mixture->stride * sizeof *sums);
    for (size_t w = 0; w < mixture->words; w++) {
        const group *weights = (const group *)mixture->weights + w * groups;
        wide parts = {0};
        for (size_t i = 0; i < groups; i++)
            parts += __builtin_convertvector(weights[i], wide) * ((const wide *)shares)[i];
        double ratio = mixture->counts[w] / (((parts[0] + parts[4]) + (parts[2] + parts[6])) +
                                             ((parts[1] + parts[5]) + (parts[3] + parts[7])));
        for (size_t i = 0; i < groups; i++)
            ((wide *)sums)[i] += __builtin_convertvector(weights[i], wide) * ratio;
    }
}

// The bound holds for any shares, so their error of 1e-5 costs it only the square of that.
static void dirichlet_shares(struct mixture *mixture, const float *alpha)
{
    size_t parts = (mixture->topics + WIDTH - 1) / WIDTH;
    const float *expected = mixture->expected;
    float *shares = mixture->shares;
    // The factor keeps the largest share from vanishing when there are more topics than tokens.
    vec_f32 tops = {0};
    for (size_t part = 0; part < parts; part++) {
        vec_f32 x = load_floats(alpha, part) + load_floats(expected, part);
        tops = (vec_f32)pick((vec_i32)x > (vec_i32)tops, (vec_i32)x, (vec_i32)tops);
    }
    float top = 0;
    for (size_t lane = 0; lane < WIDTH; lane++)
        top = tops[lane] > top ? tops[lane] : top;
    float shift = top < 1 ? 1 / top : 0;
    for (size_t part = 0; part < parts; part++) {
        vec_f32 x = load_floats(alpha, part) + load_floats(expected, part);
        // digamma(x) is digamma(x + 3) less three reciprocals, and exp(digamma(y + 1/2)) is near y.
        vec_f32 steps = 1 / x + (x + x + 3) / ((x + 1) * (x + 2));
        vec_f32 y = x + 2.5F, inverse = 1 / y;
        vec_f32 far = y + inverse * (1.F / 24 - inverse * inverse * (37.F / 5760));
        store_floats(shares, part, far * exp_floats(shift - steps));
    }
}

static double sum_logs(const float *factors, const float *values, size_t count)
{
    double sum = 0, terms[TOPIC_GROUP];
    for (size_t first = 0; first < count; first += TOPIC_GROUP) {
        for (size_t i = 0; i < TOPIC_GROUP; i++)
            terms[i] = factors[first + i] * portable_log_normal(values[first + i]);
        for (size_t i = 0; i < TOPIC_GROUP && first + i < count; i++)
            sum += terms[i];
    }
    return sum;
}

static double sum_log_gammas(const double *values, size_t count)
{
    double sum = 0, terms[TOPIC_GROUP];
    for (size_t first = 0; first < count; first += TOPIC_GROUP) {
        for (size_t i = 0; i < TOPIC_GROUP; i++)
            terms[i] = portable_log_gamma(values[first + i]);
        for (size_t i = 0; i < TOPIC_GROUP && first + i < count; i++)
            sum += terms[i];
    }
    return sum;
}

const struct mixture_kernels SIMD_TABLE(mixture) = {expect, expect_precisely, dirichlet_shares,
                                                    sum_logs, sum_log_gammas};
