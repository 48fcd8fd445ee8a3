#include "topic/report/word_scores.h"

#include "run/threads.h"
#include "topic/report/pairing.h"
#include "topic/scorers/emb_coherence.h"
#include "topic/scorers/exclusivity.h"
#include "topic/words/unscored.h"

// Of the source being scored.
struct weighing {
    const struct report_state *report;
    const struct topic_source *source;
    size_t first_row;
    struct exclusivity *ranks;
    struct column *loglik, *exclusivity;
};

static void given_words(const struct report_state *report, size_t row, struct strtab *words)
{
    topic_words(column_text(sheet_last_column(&report->table.topics), row), report->job->top_words,
                words);
}

// A model is asked about words as they were given, which is how it spells them; or, where they were
// typed with capitals, about their tokens. Returns the topic's number there, or STRTAB_NONE.
static uint32_t words_for_model(const struct weighing *weighing, size_t number,
                                struct strtab *words)
{
    const struct report_state *report = weighing->report;
    const struct topic_set *set = &weighing->source->topics;
    const struct model *model = weighing->source->model;
    size_t row = weighing->first_row + number;
    given_words(report, row, words);
    uint32_t given = words->count;
    if (model_first_unknown(model, words) < given) {
        topic_words(topic_line(&report->topics, &report->topics.topics.items[row]), given, words);
        if (report->job->rules.stem || model_first_unknown(model, words) < words->count)
            given_words(report, row, words);
    }
    return weighing->source->topics_file
               ? strtab_find(&model->topics, topic_name(set, &set->topics.items[number]))
               : (uint32_t)number;
}

static void weigh_topic(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct weighing *weighing = context;
    const struct model *model = weighing->source->model;
    size_t row = weighing->first_row + number;
    struct strtab words = {0};
    uint32_t topic = model ? words_for_model(weighing, number, &words) : STRTAB_NONE;
    bool known = topic != STRTAB_NONE && words.count;
    weighing->loglik->values.items[row] = known ? model_loglik(model, topic, &words) : NAN;
    if (weighing->exclusivity)
        weighing->exclusivity->values.items[row] =
            known ? exclusivity_score(weighing->ranks, topic, &words) : NAN;
    strtab_release(&words);
}

static void add_causes(const struct weighing *weighing, struct unscored *unscored)
{
    const struct topic_source *source = weighing->source;
    struct strtab words = {0};
    for (size_t number = 0; source->model && number < source->topics.topics.len; number++) {
        if (!isnan(weighing->loglik->values.items[weighing->first_row + number]))
            continue;
        struct place at = source->topics.topics.items[number].at;
        bool is_known = words_for_model(weighing, number, &words) != STRTAB_NONE;
        uint32_t unknown = model_first_unknown(source->model, &words);
        unscored_next_topic(unscored);
        if (!is_known)
            unscored_add(unscored, at, SPAN(""), "has no namesake in its model");
        else if (unknown < words.count)
            unscored_add(unscored, at, strtab_key(&words, unknown), "not in the model");
    }
    strtab_release(&words);
}

void score_by_models(struct report_state *report, struct column *loglik, struct column *exclusivity)
{
    struct weighing weighing = {.report = report, .loglik = loglik, .exclusivity = exclusivity};
    struct unscored unscored = UNSCORED_INIT;
    const struct topic_source *without = NULL;
    for (size_t i = 0; i < report->sources.len; i++) {
        const struct topic_source *source = weighing.source = &report->sources.items[i];
        without = without || source->model ? without : source;
        bool needs_ranks = source->model && exclusivity;
        weighing.ranks = needs_ranks ? exclusivity_new(source->model, report->job->threads) : NULL;
        parallel_for(report->job->threads, source->topics.topics.len, weigh_topic, &weighing);
        add_causes(&weighing, &unscored);
        if (needs_ranks)
            exclusivity_free(weighing.ranks);
        weighing.first_row += source->topics.topics.len;
    }
    unscored_tell(&unscored, "no score from the model");
    if (without)
        note_at((struct place){without->topics_file->path, 0},
                "topics alone have no weights, so what needs a model (-m) is NA");
}

void score_by_vectors(struct report_state *report, struct column *column)
{
    const struct report_job *job = report->job;
    struct emb_coherence *vectors = emb_coherence_open(job->vectors, job->missing);
    struct unscored unscored = UNSCORED_INIT;
    struct strtab words = {0};
    for (size_t row = 0; row < column->values.len; row++) {
        struct place at = report->topics.topics.items[row].at;
        given_words(report, row, &words);
        unscored_next_topic(&unscored);
        column->values.items[row] = emb_coherence_score(vectors, &words, at, &unscored);
    }
    unscored_tell(&unscored, job->missing == MISSING_SKIP ? "it is left out"
                                                          : "no " EMB_COHERENCE_COLUMN
                                                            " without --missing skip");
    strtab_release(&words);
    emb_coherence_close(vectors);
}
