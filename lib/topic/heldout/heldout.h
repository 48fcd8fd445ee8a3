// The likelihood of held-out documents under a model.
#pragma once

#include "base/repeated_note.h"
#include "topic/heldout/bag.h"
#include "topic/words/word_scan.h"

enum heldout_method {
    HELDOUT_PARTICLE,
    HELDOUT_VARIATIONAL,
    HELDOUT_COMPLETION
};

enum {
    HELDOUT_PARTICLES_DEFAULT = 96,
    // In one document: the tokens that the model knows, and its distinct words times the topics.
    HELDOUT_TOKENS_MOST = 1 << 24,
    HELDOUT_CELLS_MOST = 1 << 30
};

struct heldout_settings {
    enum heldout_method method;
    size_t particles;
    size_t seed;
    const char *alpha; // these two are for heldout_set_prior; NULL and 0 if not given
    double alpha_sum;
    const struct strtab *vocabulary; // if not NULL, other words count as out of vocabulary
};

// clang-format off
#define HELDOUT_DEFAULTS {.particles = HELDOUT_PARTICLES_DEFAULT, .seed = 1}
#define OPTIONS_PRIOR(settings) \
    OPTION_TEXT(0, "alpha", "A,B", &(settings)->alpha, "the prior: of all topics, or of each"), \
    OPTION_REAL(0, "alpha-sum", "SUM", &(settings)->alpha_sum, 1e-9, ALPHA_MOST, \
                "the prior as a total, which the topics share equally")
#define OPTIONS_HELDOUT(settings) \
    OPTION_CHOICE(0, "method", "particle|variational|completion", &(settings)->method, \
                  "of perplexity (particle)"), \
    OPTION_COUNT(0, "particles", &(settings)->particles, 1, 1e8, "for each document (96)"), \
    OPTION_COUNT(0, "seed", &(settings)->seed, 0, (double)SIZE_MAX, "of the random draws (1)"), \
    OPTIONS_PRIOR(settings)
// clang-format on

// Refuses options that conflict or are malformed, before any input is read.
void heldout_check_settings(const struct heldout_settings *settings);
// Gives the model the prior of --alpha or --alpha-sum, if either was given. Fails if it has none.
void heldout_set_prior(struct model *model, const struct heldout_settings *settings);

// Of one document or of many. Zeroed, it is that of none.
struct heldout_score {
    uint64_t documents, tokens, oov;
    double loglik;
    double variance; // of loglik, from sampling
    // A document's residual is its loglik less what its tokens would have at the mean rate. These
    // are sums over the documents that have tokens.
    uint64_t scored_documents;
    double residual_squares, residuals_by_tokens, token_squares;
    // Where loglik is -inf, the first word to which every topic gives weight 0. It is the model's.
    struct span impossible;
};

// What the threads share. It borrows the model, which must have a prior, and the settings.
struct heldout_model {
    const struct model *model;
    const struct heldout_settings *settings;
    struct word_finder *finder;
    bool *scored; // [word]: whether the settings' vocabulary has it
    struct word_cache cache;
};

void heldout_model_init(struct heldout_model *shared, const struct model *model,
                        const struct heldout_settings *settings);
void heldout_model_release(struct heldout_model *shared);

// One thread's scorer.
struct heldout {
    struct heldout_model *shared;
    struct word_scan scan;
    ARRAY(uint32_t) tokens;
    ARRAY(struct word_count) words;
    struct document_bag bag, hidden; // the second is the half that completion scores
    uint32_t *slots;                 // [word]: its place in `words` from 1, while counting; else 0
    double *centre;                  // [topic]: see variational.h
};

void heldout_init(struct heldout *heldout, struct heldout_model *shared);
void heldout_release(struct heldout *heldout);

// Scores tokens split by spaces, in a buffer or a record. The seed and the document's number fix
// the random draws.
struct heldout_score heldout_document(struct heldout *heldout, struct span tokens, uint64_t number,
                                      struct place at);

// Makes the variational fit, for doc_topics.h, and leaves it in `bag` and `centre`. Words that no
// topic can give are left out. False if no token is left.
bool heldout_fit(struct heldout *heldout, struct span tokens, struct place at);

// Add in input order, so that the total doesn't depend on the threads.
void heldout_score_add(struct heldout_score *total, const struct heldout_score *part);
// NaN with no tokens.
double heldout_log_perplexity(const struct heldout_score *score);
double heldout_perplexity(const struct heldout_score *score);
// The standard error of the perplexity over samples of documents, which includes that of the
// particles. NaN with fewer than two documents that have tokens, or if it is infinite.
double heldout_perplexity_error(const struct heldout_score *total);
// Points out a total with so many unknown words that the text may be tokenised otherwise.
void heldout_note_oov(const struct heldout_score *total, const struct heldout_settings *settings,
                      struct place at);
// Says on standard error why a score is infinite or has no perplexity, if that is so.
void heldout_explain(const struct heldout_score *score, const struct model *model, struct place at);
// The same for one of many documents.
void heldout_add_cause(struct repeated_note *cause, const struct heldout_score *score,
                       const struct model *model, struct place at);
