#include "simd/particle_kernels.h"

#include "simd/vec_parts.h"

enum {
    PARTS = LANES / WIDTH
};

// Unrolled, so that a group's parts stay in registers.
#define EACH_PART(part) _Pragma("GCC unroll 4") for (size_t part = 0; (part) < PARTS; (part)++)

static inline vec_i32 lane_numbers(size_t part)
{
    static const int32_t lanes[LANES] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_ints(lanes, part);
}

// Uniform in (0, 1], by hashing a counter: particles need no generator state.
static inline vec_f32 uniforms(uint64_t seed, uint32_t token, size_t part)
{
    vec_u32 x = ((vec_u32)lane_numbers(part) + (token * LANES + (uint32_t)seed)) * 0x9e3779b1U;
    x = (x ^ (x >> 16) ^ (uint32_t)(seed >> 32)) * 0x7feb352dU;
    x = (x ^ (x >> 15)) * 0x846ca68bU;
    return to_floats((vec_i32)(x >> 8) + 1) * 0x1p-24F;
}

// Draws LANES of its word's unlikely topics for each token, one for each of the next sweeps.
static void draw_candidates(const struct gibbs_chains *chains, uint64_t seed)
{
    uint32_t token = 0;
    for (size_t w = 0; w < chains->word_count; w++) {
        const float *rest = chains->words[w].rest;
        for (size_t copy = 0; copy < chains->words[w].tokens; copy++, token++) {
            vec_f32 target[PARTS];
            vec_i32 passed[PARTS] = {0};
            EACH_PART(part)
            target[part] = uniforms(seed, token, part) * rest[chains->topics - 1];
            for (size_t k = 0; k < chains->topics; k++)
                EACH_PART(part)
            passed[part] -= target[part] > rest[k];
            EACH_PART(part)
            store_ints(chains->candidates[token].lane, part, passed[part]);
        }
    }
}

// A token's choice of topic in the making, in every particle. A true comparison is -1, so adding
// one takes the token out of a count, and subtracting one puts it in.
struct redrawing {
    vec_i32 own[PARTS], has_likely[PARTS], chosen[PARTS];
    vec_f32 total[PARTS];
    uint64_t strays; // the particles whose own topic is not a likely one, at every fourth bit
};

// Takes the token out of the likely topics' counts, and stores the running sums of their chances.
static inline void weigh_likely(const struct gibbs_chains *chains, const struct gibbs_word *word,
                                struct redrawing *draw)
{
    for (size_t i = 0; i < word->likely_count; i++) {
        struct gibbs_choice choice = word->likely[i];
        int32_t *counts = chains->counts[choice.topic].lane;
        float prior = chains->prior[choice.topic];
        EACH_PART(part)
        {
            vec_i32 is_own = draw->own[part] == choice.topic;
            vec_i32 count = load_ints(counts, part) + is_own;
            store_ints(counts, part, count);
            draw->has_likely[part] |= is_own;
            draw->total[part] += (to_floats(count) + prior) * choice.weight;
            store_floats(chains->sums[i].lane, part, draw->total[part]);
        }
    }
    EACH_PART(part)
    draw->strays |= vec_mask((vec_i8)~draw->has_likely[part]) << (part * VEC_BYTES);
    draw->strays &= 0x1111111111111111;
}

// For the topic that stands for the rest in each particle: its count and prior, over its guide.
static inline void weigh_stand_ins(const struct gibbs_chains *chains, const int32_t *assigned,
                                   int32_t candidate, uint64_t strays, vec_f32 pull[PARTS])
{
    EACH_PART(part)
    {
        vec_f32 count = to_floats(load_ints(chains->counts[candidate].lane, part));
        pull[part] = (count + chains->prior[candidate]) * chains->inverse_guide[candidate];
    }
    for (; strays; strays &= strays - 1) {
        int lane = __builtin_ctzll(strays) / 4, topic = assigned[lane];
        float own = ((float)(chains->counts[topic].lane[lane] - 1) + chains->prior[topic]) *
                    chains->inverse_guide[topic];
        EACH_PART(part)
        pull[part] = (vec_f32)pick(lane_numbers(part) == lane, (vec_i32)(own - (vec_f32){0}),
                                   (vec_i32)pull[part]);
    }
}

// Puts the token in the first likely topic whose running sum reaches the target, or else in the
// stand-in.
static inline void choose(const struct gibbs_chains *chains, const struct gibbs_word *word,
                          int32_t candidate, const vec_f32 target[PARTS], struct redrawing *draw)
{
    vec_i32 reached[PARTS] = {0};
    for (size_t i = 0; i < word->likely_count; i++) {
        int32_t topic = word->likely[i].topic, *counts = chains->counts[topic].lane;
        EACH_PART(part)
        {
            vec_i32 now = load_floats(chains->sums[i].lane, part) >= target[part];
            vec_i32 here = now ^ reached[part];
            reached[part] = now;
            store_ints(counts, part, load_ints(counts, part) - here);
            draw->chosen[part] |= here & topic;
        }
    }
    int32_t *counts = chains->counts[candidate].lane;
    uint64_t settled = 0;
    EACH_PART(part)
    {
        vec_i32 stand_in = pick(draw->has_likely[part], (vec_i32){0} + candidate, draw->own[part]);
        draw->chosen[part] |= stand_in & ~reached[part];
        store_ints(counts, part,
                   load_ints(counts, part) - (draw->has_likely[part] & ~reached[part]));
        settled |= vec_mask((vec_i8)reached[part]) << (part * VEC_BYTES);
    }
    draw->strays &= settled;
}

// Each particle chooses among the likely topics and one more, which stands for all the rest: its
// own topic if that is among them, else the candidate. That is Gibbs sampling with the candidate as
// an auxiliary variable, so it is exact, at a cost that does not grow with the number of topics.
static inline void redraw(const struct gibbs_chains *chains, const struct gibbs_word *word,
                          uint64_t seed, uint32_t token)
{
    int32_t *assigned = chains->assigned[token].lane;
    int32_t candidate = chains->candidates[token].lane[chains->sweeps % LANES];
    struct redrawing draw = {0};
    vec_f32 pull[PARTS], target[PARTS];
    EACH_PART(part)
    {
        draw.own[part] = load_ints(assigned, part);
        target[part] = uniforms(seed, token, part);
    }
    weigh_likely(chains, word, &draw);
    weigh_stand_ins(chains, assigned, candidate, draw.strays, pull);
    EACH_PART(part)
    target[part] *= draw.total[part] + pull[part] * word->rest[chains->topics - 1];
    choose(chains, word, candidate, target, &draw);
    for (; draw.strays; draw.strays &= draw.strays - 1) {
        int lane = __builtin_ctzll(draw.strays) / 4;
        chains->counts[assigned[lane]].lane[lane]--;
    }
    EACH_PART(part)
    store_ints(assigned, part, draw.chosen[part]);
}

static void gibbs_sweep(struct gibbs_chains *chains, uint64_t seed)
{
    // Copies, so that the compiler need not read them again after each store.
    const struct gibbs_chains fixed = *chains;
    if (chains->sweeps++ % LANES == 0)
        draw_candidates(&fixed, seed * 0x9e3779b97f4a7c15);
    uint32_t token = 0;
    for (size_t w = 0; w < fixed.word_count; w++) {
        const struct gibbs_word word = fixed.words[w];
        for (size_t copy = 0; copy < word.tokens; copy++)
            redraw(&fixed, &word, seed, token++);
    }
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

const struct particle_kernels SIMD_TABLE(particle) = {gibbs_sweep, multiply_add};
