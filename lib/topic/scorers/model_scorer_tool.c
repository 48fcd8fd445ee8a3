#include "topic/scorers/model_scorer_tool.h"

#include "base/repeated_note.h"
#include "topic/scorers/exclusivity.h"
#include "topic/words/scorer_tool.h"
#include "topic/words/unscored.h"

enum {
    RANKING_BATCH_BYTES = 256 // each topic ranks the whole vocabulary
};

struct model_scoring {
    struct model *model;
    struct exclusivity *exclusivity; // NULL for loglik
    struct unscored unscored;
    struct repeated_note unknown_topics;
};

static double score(void *context, const struct record *row, const struct strtab *words)
{
    struct model_scoring *scoring = context;
    const struct model *model = scoring->model;
    if (row->fields < 2)
        fail_at(row->at, "the topic needs a label, its name in the model, as top-words writes it");
    struct span name = span_trim(record_field(row, 0));
    uint32_t topic = strtab_find(&model->topics, name), known = model_first_unknown(model, words);
    if (topic == STRTAB_NONE)
        repeated_note_add(&scoring->unknown_topics, row->at,
                          "no score, as %s has no topic %s; the first label names the topic",
                          model->name, quoted(name).text);
    else if (!words->count)
        unscored_add(&scoring->unscored, row->at, SPAN(""), "has no words");
    else if (known < words->count)
        unscored_add(&scoring->unscored, row->at, strtab_key(words, known), "not in the model");
    else if (scoring->exclusivity)
        return exclusivity_score(scoring->exclusivity, topic, words);
    else
        return model_loglik(model, topic, words);
    return NAN;
}

void model_scorer_run(const struct model_scorer_job *job, const struct cli *cli)
{
    cli_check_inputs(cli, "-m", job->model, "-t", job->topics);
    scorer_expect_topics(cli, job->topics);
    struct model_scoring scoring = {
        .model = model_read(cli_stream(cli, STREAM_TABLE, job->model), cli->threads)};
    struct scorer scorer = {.column = "loglik",
                            .top_words = job->top_words,
                            .is_sum = true,
                            .context = &scoring,
                            .score = score};
    if (job->measure == SCORE_EXCLUSIVITY) {
        scoring.exclusivity = exclusivity_new(scoring.model, cli->threads);
        scorer.column = "exclusivity";
        scorer.batch_bytes = RANKING_BATCH_BYTES;
    }
    scorer_run(&scorer, cli, job->topics);
    repeated_note_tell(&scoring.unknown_topics);
    unscored_tell(&scoring.unscored, "no score");
    if (scoring.exclusivity)
        exclusivity_free(scoring.exclusivity);
    model_free(scoring.model);
}
