#include "topic/heldout/heldout.h"

#include <inttypes.h>

#include "topic/heldout/particle.h"
#include "topic/heldout/variational.h"

void heldout_check_settings(const struct heldout_settings *settings)
{
    if (settings->alpha && settings->alpha_sum > 0)
        fail_usage("give --alpha or --alpha-sum, not both");
    if (settings->alpha)
        alpha_list_check(span_of(settings->alpha));
}

void heldout_set_prior(struct model *model, const struct heldout_settings *settings)
{
    prior_override(&model->prior, model->topics.count, settings->alpha, settings->alpha_sum);
    if (model->prior.kind == PRIOR_NONE)
        fail_at((struct place){model->name, 0},
                "the model has no prior; give --alpha, each topic's value, or --alpha-sum, their "
                "total, as the model was trained");
}

void heldout_model_init(struct heldout_model *shared, const struct model *model,
                        const struct heldout_settings *settings)
{
    *shared = (struct heldout_model){.model = model,
                                     .settings = settings,
                                     .finder = word_finder_new_literal(&model->words),
                                     .scored = NEW_ARRAY(bool, model->words.count)};
    word_cache_init(&shared->cache, model);
    const struct strtab *allowed = settings->vocabulary;
    for (uint32_t word = 0; word < model->words.count; word++)
        shared->scored[word] =
            !allowed || strtab_find(allowed, strtab_key(&model->words, word)) != STRTAB_NONE;
}

void heldout_model_release(struct heldout_model *shared)
{
    word_finder_free(shared->finder);
    free(shared->scored);
    word_cache_release(&shared->cache);
}

void heldout_init(struct heldout *heldout, struct heldout_model *shared)
{
    const struct model *model = shared->model;
    *heldout = (struct heldout){.shared = shared,
                                .slots = NEW_ARRAY(uint32_t, model->words.count),
                                .centre = alloc_aligned(model->topics.count, sizeof(double))};
}

void heldout_release(struct heldout *heldout)
{
    word_scan_release(&heldout->scan);
    free(heldout->tokens.items);
    free(heldout->words.items);
    bag_release(&heldout->bag);
    bag_release(&heldout->hidden);
    free(heldout->slots);
    free(heldout->centre);
}

// Returns the number of tokens left out.
static size_t look_up_tokens(struct heldout *heldout, struct span text, struct place at)
{
    struct word_scan *scan = &heldout->scan;
    size_t kept = 0;
    for (word_scan_start(scan, heldout->shared->finder, text); word_scan_next(scan);) {
        ARRAY_RESERVE(heldout->tokens, kept + scan->hit_count);
        for (size_t i = 0; i < scan->hit_count; i++) {
            heldout->tokens.items[kept] = scan->hits[i].word;
            kept += heldout->shared->scored[scan->hits[i].word];
        }
        if (kept > HELDOUT_TOKENS_MOST)
            fail_at(at, "the document has more than %d tokens; split it", HELDOUT_TOKENS_MOST);
    }
    heldout->tokens.len = kept;
    return scan->tokens - kept;
}

// Makes a bag of every `step`th token from `first` on, as bag_load does.
static uint32_t fill_bag(struct document_bag *bag, struct heldout *heldout, size_t first,
                         size_t step, struct place at)
{
    heldout->words.len = 0;
    for (size_t i = first; i < heldout->tokens.len; i += step) {
        uint32_t word = heldout->tokens.items[i];
        if (!heldout->slots[word]) {
            ARRAY_PUSH(heldout->words, (struct word_count){word, 0});
            heldout->slots[word] = (uint32_t)heldout->words.len;
        }
        heldout->words.items[heldout->slots[word] - 1].count++;
    }
    for (size_t w = 0; w < heldout->words.len; w++)
        heldout->slots[heldout->words.items[w].word] = 0;
    if (heldout->words.len * heldout->shared->model->topics.count > HELDOUT_CELLS_MOST)
        fail_at(at, "the document's distinct words times the model's topics exceed %d; split it",
                HELDOUT_CELLS_MOST);
    return bag_load(bag, &heldout->shared->cache, heldout->words.items, heldout->words.len);
}

static double lower_bound(struct heldout *heldout, struct document_bag *bag)
{
    const struct prior *prior = &heldout->shared->model->prior;
    return prior->kind == PRIOR_DIRICHLET ? variational_dirichlet(bag, prior, heldout->centre)
                                          : variational_logistic(bag, prior, heldout->centre);
}

static struct estimate sample(const struct heldout *heldout, struct document_bag *bag,
                              uint64_t number)
{
    const struct prior *prior = &heldout->shared->model->prior;
    size_t particles = heldout->shared->settings->particles;
    if (bag->mixture.topics == 1)
        return (struct estimate){bag->log_scale, 0};
    struct random random = random_stream(heldout->shared->settings->seed, number);
    return prior->kind == PRIOR_DIRICHLET ? particle_dirichlet(bag, prior, particles, &random)
                                          : particle_logistic(bag, prior, particles, &random);
}

// Scores `hidden` under the mixture inferred from `seen`: the posterior mean under a Dirichlet
// prior, and the softmax of the posterior mean under a logistic normal one.
static double complete(struct heldout *heldout, struct document_bag *seen,
                       struct document_bag *hidden)
{
    bool dirichlet = heldout->shared->model->prior.kind == PRIOR_DIRICHLET;
    lower_bound(heldout, seen);
    double total = 0;
    for (size_t k = 0; k < hidden->mixture.topics; k++)
        total += hidden->mixture.shares[k] =
            dirichlet ? (float)heldout->centre[k] : seen->mixture.shares[k];
    mixture_kernels()->expect(&hidden->mixture);
    return bag_log_likelihood(hidden) - (double)hidden->tokens * portable_log(total);
}

struct heldout_score heldout_document(struct heldout *heldout, struct span tokens, uint64_t number,
                                      struct place at)
{
    enum heldout_method method = heldout->shared->settings->method;
    size_t step = method == HELDOUT_COMPLETION ? 2 : 1;
    struct heldout_score score = {.documents = 1, .oov = look_up_tokens(heldout, tokens, at)};
    score.tokens = heldout->tokens.len / step;
    if (!score.tokens)
        return score;

    score.scored_documents = 1;
    score.token_squares = (double)score.tokens * (double)score.tokens;
    uint32_t impossible = fill_bag(&heldout->bag, heldout, 0, step, at);
    if (method == HELDOUT_COMPLETION && impossible == STRTAB_NONE)
        impossible = fill_bag(&heldout->hidden, heldout, 1, step, at);
    if (impossible != STRTAB_NONE) {
        score.loglik = -INFINITY;
        score.impossible = strtab_key(&heldout->shared->model->words, impossible);
    } else if (method == HELDOUT_PARTICLE) {
        struct estimate estimate = sample(heldout, &heldout->bag, number);
        score.loglik = estimate.loglik;
        score.variance = estimate.variance;
    } else if (method == HELDOUT_VARIATIONAL) {
        score.loglik = lower_bound(heldout, &heldout->bag);
    } else {
        score.loglik = complete(heldout, &heldout->bag, &heldout->hidden);
    }
    return score;
}

bool heldout_fit(struct heldout *heldout, struct span tokens, struct place at)
{
    look_up_tokens(heldout, tokens, at);
    if (heldout->tokens.len && fill_bag(&heldout->bag, heldout, 0, 1, at) != STRTAB_NONE) {
        size_t kept = 0;
        for (size_t i = 0; i < heldout->tokens.len; i++) {
            uint32_t word = heldout->tokens.items[i];
            heldout->tokens.items[kept] = word;
            kept += !isinf(model_word_ratios(heldout->shared->model, word, heldout->centre));
        }
        heldout->tokens.len = kept;
        if (kept)
            fill_bag(&heldout->bag, heldout, 0, 1, at);
    }
    if (heldout->tokens.len)
        lower_bound(heldout, &heldout->bag);
    return heldout->tokens.len;
}

// Measures the residuals from another mean log-likelihood of a token. Sums that are kept about the
// mean lose nothing to cancellation.
static struct heldout_score recentred(struct heldout_score score, double rate)
{
    double shift = score.tokens ? rate - score.loglik / (double)score.tokens : 0;
    score.residual_squares += shift * (shift * score.token_squares - 2 * score.residuals_by_tokens);
    score.residuals_by_tokens -= shift * score.token_squares;
    return score;
}

void heldout_score_add(struct heldout_score *total, const struct heldout_score *part)
{
    if (part->tokens) {
        double rate = (total->loglik + part->loglik) / (double)(total->tokens + part->tokens);
        struct heldout_score old = recentred(*total, rate), new = recentred(*part, rate);
        total->residual_squares = old.residual_squares + new.residual_squares;
        total->residuals_by_tokens = old.residuals_by_tokens + new.residuals_by_tokens;
        total->token_squares += part->token_squares;
        total->scored_documents += part->scored_documents;
    }
    total->documents += part->documents;
    total->tokens += part->tokens;
    total->oov += part->oov;
    total->loglik += part->loglik;
    total->variance += part->variance;
    if (!total->impossible.len)
        total->impossible = part->impossible;
}

double heldout_log_perplexity(const struct heldout_score *score)
{
    return score->tokens ? -score->loglik / (double)score->tokens : NAN;
}

double heldout_perplexity(const struct heldout_score *score)
{
    return score->tokens ? portable_exp(heldout_log_perplexity(score)) : NAN;
}

double heldout_perplexity_error(const struct heldout_score *total)
{
    double documents = (double)total->scored_documents, perplexity = heldout_perplexity(total);
    if (documents < 2 || !isfinite(perplexity))
        return NAN;
    // The variance of a ratio estimator. The residuals hold the particles' noise too, but a few
    // documents may show less of it than the particles do.
    double between = total->residual_squares * documents / (documents - 1);
    return perplexity * sqrt(MAX(between, total->variance)) / (double)total->tokens;
}

void heldout_note_oov(const struct heldout_score *total, const struct heldout_settings *settings,
                      struct place at)
{
    uint64_t all = total->oov + total->tokens * (settings->method == HELDOUT_COMPLETION ? 2 : 1);
    if (total->tokens && 3 * total->oov > all)
        note_at(at,
                "%.0f%% of the tokens are outside the vocabulary, and not scored; is the text "
                "tokenised as it was for training?",
                100 * (double)total->oov / (double)all);
}

void heldout_add_cause(struct repeated_note *cause, const struct heldout_score *score,
                       const struct model *model, struct place at)
{
    if (!score->documents)
        repeated_note_add(cause, at, "no perplexity, as there are no documents");
    else if (!score->tokens)
        repeated_note_add(cause, at,
                          "no perplexity under %s, as there are no tokens to score (%" PRIu64
                          " out of vocabulary)",
                          model->name, score->oov);
    else if (score->impossible.len)
        repeated_note_add(
            cause, at,
            "every topic of %s gives %s a weight of zero, so the perplexity is infinite; "
            "smooth the model, or leave out the word",
            model->name, quoted(score->impossible).text);
}

void heldout_explain(const struct heldout_score *score, const struct model *model, struct place at)
{
    struct repeated_note cause = {0};
    heldout_add_cause(&cause, score, model, at);
    repeated_note_tell(&cause);
}
