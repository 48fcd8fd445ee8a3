// Particles under a Dirichlet prior. A particle assigns each token a topic, with the mixture
// integrated out. The path anneals the prior: it is alpha + strength * guide, where the guide is
// the mixture that mean-field inference finds. At a huge strength the tokens are independent, so
// they can be drawn and the normaliser is a product; at 0 it is the model's own prior.
#include "topic/heldout/particle.h"
#include "topic/heldout/variational.h"

#define FIRST_STRENGTH 0x1p56
// Tokens added to each topic of the guide, so that no topic starts out of reach.
#define GUIDE_SLACK 1.0
// The least share of a word's guided weight that makes a topic one of its likely ones.
#define LIKELY_SHARE 0.01F
// Running products are kept above this, with a count of the times that it was taken out.
#define SCALE_STEP 0x1p-300

struct scaled {
    double value;
    int64_t steps;
};

struct dirichlet_sampler {
    struct gibbs_chains chains;
    const struct prior *prior;
    size_t tokens, stages;
    double *guide;   // [topic]
    double *current; // [topic]: this stage's prior
    float *rests;    // [word][topic]
    ARRAY(struct gibbs_choice) choices;
    struct scaled *ratios; // [count]: scratch
};

// More topics take longer to sort out. The cap keeps time linear in the topics and the tokens.
static size_t stages_for(size_t topics, size_t tokens)
{
    return MIN(MAX(32, MIN(topics, 128)), 2 * tokens);
}

// Most stages go to the end of the path, where weak topics come and go.
static double strength_at(size_t stage, size_t stages)
{
    double left = 1 - (double)stage / (double)stages, cube = left * left * left;
    return stage ? 0.3 * cube / (1 - cube) : FIRST_STRENGTH;
}

static void set_prior(struct dirichlet_sampler *sampler, size_t topic, double strength)
{
    sampler->current[topic] = sampler->prior->alpha[topic] + strength * sampler->guide[topic];
    sampler->chains.prior[topic] = (float)sampler->current[topic];
}

// Splits a word's topics into the likely ones, at least one, and the rest. Returns the sum over all
// of weight times guide.
static double split_topics(struct dirichlet_sampler *sampler, const struct document_bag *bag,
                           size_t word)
{
    size_t topics = sampler->chains.topics, first = sampler->choices.len;
    double total = 0, best = 0, rest = 0;
    for (size_t k = 0; k < topics; k++) {
        double guided = bag_weights(bag, word)[k] * sampler->guide[k];
        total += guided;
        best = MAX(best, guided);
    }
    double least = MIN(best, total * LIKELY_SHARE);
    float *rests = sampler->rests + word * topics;
    for (size_t k = 0; k < topics; k++) {
        float weight = bag_weights(bag, word)[k];
        if (weight * sampler->guide[k] >= least)
            ARRAY_PUSH(sampler->choices, (struct gibbs_choice){(int32_t)k, weight});
        else
            rest += weight * sampler->guide[k];
        rests[k] = (float)rest;
    }
    sampler->chains.words[word] = (struct gibbs_word){NULL, rests, sampler->choices.len - first,
                                                      (size_t)bag->mixture.counts[word]};
    return total;
}

// Returns the log-normaliser of stage 0.
static double prepare_words(struct dirichlet_sampler *sampler, const struct document_bag *bag)
{
    double alpha_sum = sampler->prior->alpha_sum;
    double sum = bag->log_scale + portable_log_gamma(alpha_sum) -
                 portable_log_gamma(alpha_sum + (double)bag->tokens);
    for (size_t w = 0; w < bag->mixture.words; w++)
        sum +=
            bag->mixture.counts[w] * portable_log(split_topics(sampler, bag, w) * FIRST_STRENGTH);
    const struct gibbs_choice *likely = sampler->choices.items;
    for (size_t w = 0; w < bag->mixture.words; likely += sampler->chains.words[w++].likely_count)
        sampler->chains.words[w].likely = likely;
    return sum;
}

static void move(void *state, size_t stage, struct random *random)
{
    (void)stage;
    struct dirichlet_sampler *sampler = state;
    particle_kernels()->gibbs_sweep(&sampler->chains, random_bits(random));
}

// At stage 0 one sweep, from any likely topics, is an exact draw.
static void start(void *state, struct random *random)
{
    struct dirichlet_sampler *sampler = state;
    struct gibbs_chains *chains = &sampler->chains;
    memset(chains->counts, 0, chains->topics * sizeof *chains->counts);
    struct lane_ints *assigned = chains->assigned;
    for (size_t w = 0; w < chains->word_count; w++) {
        int32_t topic = chains->words[w].likely[0].topic;
        for (size_t copy = 0; copy < chains->words[w].tokens; copy++, assigned++)
            for (size_t lane = 0; lane < LANES; lane++) {
                assigned->lane[lane] = topic;
                chains->counts[topic].lane[lane]++;
            }
    }
    for (size_t k = 0; k < chains->topics; k++)
        set_prior(sampler, k, FIRST_STRENGTH);
    move(state, 0, random);
}

static inline struct scaled scaled_times(struct scaled a, struct scaled b)
{
    struct scaled product = {a.value * b.value, a.steps + b.steps};
    if (product.value < SCALE_STEP)
        return (struct scaled){product.value / SCALE_STEP, product.steps + 1};
    return product;
}

// A topic with n tokens brings a factor a (a + 1) ... (a + n - 1), where a is its prior. One
// running product of new factors over old serves all the particles, and needs no logarithms.
static void weigh(void *state, size_t stage, double log_weights[LANES])
{
    struct dirichlet_sampler *sampler = state;
    double strength = strength_at(stage, sampler->stages);
    struct scaled *ratios = sampler->ratios, products[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        products[lane] = (struct scaled){1, 0};
    for (size_t k = 0; k < sampler->chains.topics; k++) {
        const int32_t *counts = sampler->chains.counts[k].lane;
        double old = sampler->current[k];
        set_prior(sampler, k, strength);
        int32_t most = 0;
        for (size_t lane = 0; lane < LANES; lane++)
            most = MAX(most, counts[lane]);
        if (!most)
            continue;
        struct scaled ratio = ratios[0] = (struct scaled){1, 0};
        for (int32_t n = 0; n < most; n++)
            ratios[n + 1] = ratio =
                scaled_times(ratio, (struct scaled){(sampler->current[k] + n) / (old + n), 0});
        for (size_t lane = 0; lane < LANES; lane++)
            products[lane] = scaled_times(products[lane], ratios[counts[lane]]);
    }
    double log_step = portable_log(SCALE_STEP);
    for (size_t lane = 0; lane < LANES; lane++)
        log_weights[lane] +=
            portable_log(products[lane].value) + (double)products[lane].steps * log_step;
}

static void copy(void *state, size_t to, size_t from)
{
    struct dirichlet_sampler *sampler = state;
    struct gibbs_chains *chains = &sampler->chains;
    for (size_t token = 0; token < sampler->tokens; token++)
        chains->assigned[token].lane[to] = chains->assigned[token].lane[from];
    for (size_t k = 0; k < chains->topics; k++)
        chains->counts[k].lane[to] = chains->counts[k].lane[from];
}

static struct dirichlet_sampler sampler_new(const struct document_bag *bag,
                                            const struct prior *prior)
{
    size_t topics = bag->mixture.topics;
    return (struct dirichlet_sampler){
        .chains = {.topics = topics,
                   .word_count = bag->mixture.words,
                   .words = NEW_ARRAY(struct gibbs_word, bag->mixture.words),
                   .inverse_guide = NEW_ARRAY(float, topics),
                   .prior = NEW_ARRAY(float, topics),
                   .assigned = alloc_aligned(bag->tokens, sizeof(struct lane_ints)),
                   .counts = alloc_aligned(topics, sizeof(struct lane_ints)),
                   .candidates = alloc_aligned(bag->tokens, sizeof(struct lane_ints)),
                   .sums = alloc_aligned(topics, sizeof(struct lane_floats))},
        .prior = prior,
        .tokens = bag->tokens,
        .stages = stages_for(topics, bag->tokens),
        .guide = alloc_aligned(topics, sizeof(double)),
        .current = NEW_ARRAY(double, topics),
        .rests = alloc_zeroed(bag->mixture.words * topics, sizeof(float)),
        .ratios = NEW_ARRAY(struct scaled, bag->tokens + 1),
    };
}

static void sampler_release(struct dirichlet_sampler *sampler)
{
    free(sampler->chains.words);
    free(sampler->chains.inverse_guide);
    free(sampler->chains.prior);
    free(sampler->chains.assigned);
    free(sampler->chains.counts);
    free(sampler->chains.candidates);
    free(sampler->chains.sums);
    free(sampler->guide);
    free(sampler->current);
    free(sampler->rests);
    free(sampler->choices.items);
    free(sampler->ratios);
}

struct estimate particle_dirichlet(struct document_bag *bag, const struct prior *prior,
                                   size_t particles, struct random *random)
{
    struct dirichlet_sampler sampler = sampler_new(bag, prior);
    variational_dirichlet(bag, prior, sampler.guide);
    for (size_t k = 0; k < bag->mixture.topics; k++) {
        sampler.guide[k] += GUIDE_SLACK;
        sampler.chains.inverse_guide[k] = (float)(1 / sampler.guide[k]);
    }
    double log_normaliser = prepare_words(&sampler, bag);
    struct particle_path path = {&sampler, sampler.stages, log_normaliser, start, weigh, move,
                                 copy};
    struct estimate estimate = particle_follow(&path, particles, random);
    sampler_release(&sampler);
    return estimate;
}
