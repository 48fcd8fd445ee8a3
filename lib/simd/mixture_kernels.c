#include "simd/mixture_kernels.h"

#include "simd/vec.h"

enum {
    WIDTH = VEC_BYTES / sizeof(float),
    PARTS = LANES / WIDTH
};

// Unrolled, so that a block's parts stay in registers.
#define EACH_PART(part) _Pragma("GCC unroll 4") for (size_t part = 0; (part) < PARTS; (part)++)

static inline vec_f32 load_floats(const float *from, size_t part)
{
    return (vec_f32)vec_load(from + part * WIDTH);
}

static inline vec_i32 load_ints(const int32_t *from, size_t part)
{
    return (vec_i32)vec_load(from + part * WIDTH);
}

// The types say that a store of floats changes no pointer or count, which memcpy would not.
static inline void store_floats(float *to, size_t part, vec_f32 values)
{
    ((vec_f32 *)to)[part] = values;
}

static inline void store_ints(int32_t *to, size_t part, vec_i32 values)
{
    ((vec_i32 *)to)[part] = values;
}

static inline vec_i32 pick(vec_i32 truth, vec_i32 if_true, vec_i32 if_false)
{
    return (truth & if_true) | (~truth & if_false);
}

static inline vec_f32 to_floats(vec_i32 ints)
{
    return __builtin_convertvector(ints, vec_f32);
}

static inline float sum_lanes(const struct lane_floats *block)
{
    float __attribute__((vector_size(16))) quads[4], sum;
    memcpy(quads, block, sizeof quads);
    sum = (quads[0] + quads[2]) + (quads[1] + quads[3]);
    return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

// Even and odd topics are summed apart, which halves the wait for each addition.
static inline void mix_block(const struct lane_floats *weights, const float *shares, size_t topics,
                             vec_f32 mixed[PARTS])
{
    vec_f32 even[PARTS] = {0}, odd[PARTS] = {0};
    size_t k = 0;
    for (; k + 1 < topics; k += 2)
        EACH_PART(part)
        {
            even[part] += load_floats(weights[k].lane, part) * shares[k];
            odd[part] += load_floats(weights[k + 1].lane, part) * shares[k + 1];
        }
    EACH_PART(part)
    {
        if (k < topics)
            even[part] += load_floats(weights[k].lane, part) * shares[k];
        mixed[part] = even[part] + odd[part];
    }
}

static void expect(struct mixture *mixture)
{
    size_t topics = mixture->topics;
    struct lane_floats *sums = mixture->sums;
    memset(sums, 0, topics * sizeof *sums);
    for (size_t block = 0; block < mixture->blocks; block++) {
        const struct lane_floats *weights = mixture->weights + block * topics;
        vec_f32 mixed[PARTS], ratios[PARTS];
        mix_block(weights, mixture->shares, topics, mixed);
        EACH_PART(part)
        {
            store_floats(mixture->mixed[block].lane, part, mixed[part]);
            ratios[part] = load_floats(mixture->counts[block].lane, part) / mixed[part];
        }
        for (size_t k = 0; k < topics; k++)
            EACH_PART(part)
            {
                vec_f32 term = load_floats(weights[k].lane, part) * ratios[part];
                store_floats(sums[k].lane, part, load_floats(sums[k].lane, part) + term);
            }
    }
    for (size_t k = 0; k < topics; k++)
        mixture->expected[k] = sum_lanes(&sums[k]) * mixture->shares[k];
}

// For x up to about 1. Results below MIXTURE_LEAST come out as about that.
static inline vec_f32 exp_floats(vec_f32 x)
{
    const vec_f32 least = (vec_f32){0} - 41.4F;
    x = (vec_f32)pick(x < least, (vec_i32)least, (vec_i32)x);
    vec_i32 twos = __builtin_convertvector(x * 1.44269504F - 0.5F, vec_i32);
    vec_f32 r = x - to_floats(twos) * 0.693147181F, s = r * r;
    vec_f32 series = (1 + r) + s * ((0.5F + r * (1.F / 6)) + s * (1.F / 24 + r * (1.F / 120)));
    return series * (vec_f32)((twos + 127) << 23);
}

// The bound holds for any shares, so their error of 1e-5 costs it only the square of that.
static void dirichlet_shares(struct mixture *mixture, const float *alpha)
{
    // The factor keeps the largest share from vanishing when there are more topics than tokens.
    float most = 0;
    for (size_t k = 0; k < mixture->topics && most < 1; k++)
        most = alpha[k] + mixture->expected[k] > most ? alpha[k] + mixture->expected[k] : most;
    float shift = most < 1 ? 1 / most : 0;
    for (size_t part = 0; part * WIDTH < mixture->topics; part++) {
        vec_f32 x = load_floats(alpha, part) + load_floats(mixture->expected, part);
        // digamma(x) is digamma(x + 3) less three reciprocals, and exp(digamma(y + 1/2)) is near y.
        vec_f32 steps = 1 / x + (x + x + 3) / ((x + 1) * (x + 2));
        vec_f32 y = x + 2.5F, inverse = 1 / y;
        vec_f32 far = y + inverse * (1.F / 24 - inverse * inverse * (37.F / 5760));
        store_floats(mixture->shares, part, far * exp_floats(shift - steps));
    }
}

// Uniform in (0, 1], by hashing a counter: particles need no generator state.
static inline vec_f32 uniforms(uint64_t seed, uint32_t token, size_t part)
{
    static const int32_t lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    vec_u32 x = ((vec_u32)load_ints(lanes, part) + (token * LANES + (uint32_t)seed)) * 0x9e3779b1U;
    x = (x ^ (x >> 16) ^ (uint32_t)(seed >> 32)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return to_floats((vec_i32)(x >> 8) + 1) * 0x1p-24F;
}

// One of a word's unlikely topics. The search has no branch to mispredict.
static inline int32_t draw_candidate(const float *rest, size_t topics, uint64_t seed,
                                     uint32_t token)
{
    uint64_t bits = (seed + token) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 29)) * 0x94d049bb133111eb;
    float target = (float)(int32_t)((bits >> 40) + 1) * 0x1p-24F * rest[topics - 1];
    size_t first = 0;
    for (size_t left = topics; left > 1; left -= left / 2)
        first += (size_t)(rest[first + left / 2 - 1] < target) * (left / 2);
    return (int32_t)first;
}

// Each particle chooses among the likely topics and one more, which stands for all the rest: its
// own topic if that is among them, else the candidate. That is Gibbs sampling with the candidate as
// an auxiliary variable, so it is exact, at a cost that does not grow with the number of topics.
static inline void redraw(const struct gibbs_chains *chains, const struct gibbs_word *word,
                          uint64_t seed, uint32_t token)
{
    int32_t *assigned = chains->assigned[token].lane;
    struct lane_ints *counts = chains->counts;
    const float *prior = chains->prior;
    int32_t candidate = draw_candidate(word->rest, chains->topics, seed, token);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        counts[assigned[lane]].lane[lane]--;

    vec_f32 total[PARTS] = {0}, target[PARTS];
    vec_i32 own[PARTS], is_likely[PARTS] = {0}, chosen[PARTS];
    EACH_PART(part)
    own[part] = load_ints(assigned, part);
    for (size_t i = 0; i < word->likely_count; i++) {
        struct gibbs_choice choice = word->likely[i];
        EACH_PART(part)
        {
            vec_f32 count = to_floats(load_ints(counts[choice.topic].lane, part));
            total[part] += (count + prior[choice.topic]) * choice.weight;
            store_floats(chains->sums[i].lane, part, total[part]);
            is_likely[part] |= own[part] == choice.topic;
        }
    }
    struct lane_floats pull;
    uint64_t strays = 0; // a bit for each byte of the particles whose own topic is not likely
    EACH_PART(part)
    {
        vec_f32 count = to_floats(load_ints(counts[candidate].lane, part));
        store_floats(pull.lane, part,
                     (count + prior[candidate]) * chains->inverse_guide[candidate]);
        strays |= vec_mask((vec_i8)~is_likely[part]) << (part * VEC_BYTES);
    }
    for (strays &= 0x1111111111111111; strays; strays &= strays - 1) {
        int lane = __builtin_ctzll(strays) / 4, topic = assigned[lane];
        pull.lane[lane] =
            ((float)counts[topic].lane[lane] + prior[topic]) * chains->inverse_guide[topic];
    }
    EACH_PART(part)
    {
        vec_f32 rest = load_floats(pull.lane, part) * word->rest[chains->topics - 1];
        target[part] = uniforms(seed, token, part) * (total[part] + rest);
        chosen[part] = pick(is_likely[part], (vec_i32){0} + candidate, own[part]);
    }
    for (size_t i = word->likely_count; i-- > 0;)
        EACH_PART(part)
    chosen[part] = pick(load_floats(chains->sums[i].lane, part) >= target[part],
                        (vec_i32){0} + word->likely[i].topic, chosen[part]);
    EACH_PART(part)
    store_ints(assigned, part, chosen[part]);
#pragma GCC unroll 16
    for (size_t lane = 0; lane < LANES; lane++)
        counts[assigned[lane]].lane[lane]++;
}

static void gibbs_sweep(struct gibbs_chains *chains, uint64_t seed)
{
    uint32_t token = 0;
    for (size_t w = 0; w < chains->word_count; w++)
        for (size_t copy = 0; copy < chains->words[w].tokens; copy++)
            redraw(chains, &chains->words[w], seed, token++);
}

static void multiply_add(struct matrix_view matrix, const struct lane_floats *in,
                         struct lane_floats *out)
{
    // Two rows at a time hide the wait for each addition. An odd last row is summed twice.
    for (size_t row = 0; row < matrix.rows; row += 2) {
        size_t next = row + 1 < matrix.rows ? row + 1 : row;
        const float *upper = matrix.values + row * matrix.row_step;
        const float *lower = matrix.values + next * matrix.row_step;
        vec_f32 first[PARTS], second[PARTS];
        EACH_PART(part)
        {
            first[part] = load_floats(out[row].lane, part);
            second[part] = load_floats(out[next].lane, part);
        }
        for (size_t column = 0; column < matrix.columns; column++)
            EACH_PART(part)
            {
                vec_f32 values = load_floats(in[column].lane, part);
                first[part] += values * upper[column * matrix.column_step];
                second[part] += values * lower[column * matrix.column_step];
            }
        EACH_PART(part)
        {
            store_floats(out[row].lane, part, first[part]);
            store_floats(out[next].lane, part, second[part]);
        }
    }
}

const struct mixture_kernels SIMD_TABLE(mixture) = {expect, dirichlet_shares, gibbs_sweep,
                                                    multiply_add};
