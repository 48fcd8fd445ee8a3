// What loglik and exclusivity share: a model and its topics in, scored topics out.
#pragma once

#include "run/cli.h"
#include "topic/model/model.h"
#include "topic/words/topics.h"

struct model_scorer_job {
    enum {
        SCORE_LOGLIK,
        SCORE_EXCLUSIVITY
    } measure;
    const char *model, *topics; // NULL for the main input
    size_t top_words;
};

#define MODEL_SCORER_OPTIONS(job) \
    OPTION_MODEL(&(job).model), OPTION_TOPICS(&(job).topics), OPTION_TOP_WORDS(&(job).top_words)

void model_scorer_run(const struct model_scorer_job *job, const struct cli *cli);
