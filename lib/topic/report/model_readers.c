#include "topic/report/model_readers.h"

static bool can_infer(const struct model *model)
{
    return model && model->prior.kind != PRIOR_NONE;
}

// One --alpha can't be right for all models, so it is only for those that lack a prior.
void settle_priors(struct report_state *report)
{
    const struct heldout_settings *settings = &report->job->perplexity;
    bool is_given = settings->alpha || settings->alpha_sum > 0;
    const struct model *first = NULL;
    size_t lacking = 0;
    for (size_t i = 0; i < report->sources.len; i++) {
        struct model *model = report->sources.items[i].model;
        if (!model || can_infer(model))
            continue;
        first = lacking++ ? first : model;
        if (is_given)
            heldout_set_prior(model, settings);
    }
    if (is_given && !lacking)
        note("each model has its own prior, so --alpha or --alpha-sum is not used");
    if (!is_given && lacking)
        note_at((struct place){first->name, 0},
                "the model has no prior%s, so %s is NA; give --alpha or --alpha-sum, as it was "
                "trained",
                lacking > 1 ? ", nor have others" : "",
                !report->job->labels        ? "its perplexity"
                : report->job->heldout.path ? "its perplexity and agreement with the labels"
                                            : "its agreement with the labels");
}

static void find_shared_words(struct model_readers *readers, const struct topic_source *sources)
{
    const struct strtab *first = &sources[readers->items[0].source].model->words;
    for (uint32_t id = 0; id < first->count; id++) {
        struct span word = strtab_key(first, id);
        size_t knowing = 1;
        while (knowing < readers->len &&
               strtab_find(&sources[readers->items[knowing].source].model->words, word) !=
                   STRTAB_NONE)
            knowing++;
        if (knowing == readers->len)
            strtab_add(&readers->shared, word);
    }
    readers->settings.vocabulary = &readers->shared;
}

static bool same_words(const struct strtab *a, const struct strtab *b)
{
    uint32_t id = 0;
    while (a->count == b->count && id < a->count &&
           span_equal(strtab_key(a, id), strtab_key(b, id)))
        id++;
    return id == a->count && id == b->count;
}

void model_readers_init(struct model_readers *readers, const struct report_state *report,
                        bool shared_words)
{
    const struct topic_source *sources = report->sources.items;
    *readers = (struct model_readers){.items = NEW_ARRAY(struct model_reader, report->sources.len),
                                      .as_is = report->job->as_is,
                                      .rules = model_rules(report->job),
                                      .settings = report->job->perplexity};
    for (size_t i = 0; i < report->sources.len; i++)
        if (can_infer(sources[i].model))
            readers->items[readers->len++].source = i;
    if (shared_words && readers->len)
        find_shared_words(readers, sources);
    const struct strtab *last = NULL;
    for (struct model_reader *reader = readers->items; reader < readers->items + readers->len;
         reader++) {
        const struct model *model = sources[reader->source].model;
        const struct strtab *words = shared_words ? &readers->shared : &model->words;
        heldout_model_init(&reader->model, model, &readers->settings);
        reader->reads_as_last = last && same_words(last, words);
        if (!reader->reads_as_last && !readers->as_is)
            vocab_spelling_init(&reader->spelling, words, &readers->rules);
        last = words;
    }
}

void model_readers_release(struct model_readers *readers)
{
    for (size_t i = 0; i < readers->len; i++) {
        heldout_model_release(&readers->items[i].model);
        vocab_spelling_release(&readers->items[i].spelling);
    }
    free(readers->items);
    strtab_release(&readers->shared);
}

void model_reading_init(struct model_reading *reading, const struct model_readers *readers)
{
    *reading = (struct model_reading){.readers = readers,
                                      .scorers = NEW_ARRAY(struct heldout, readers->len)};
    respeller_init(&reading->respeller, &readers->rules);
    for (size_t i = 0; i < readers->len; i++)
        heldout_init(&reading->scorers[i], &readers->items[i].model);
}

void model_reading_release(struct model_reading *reading)
{
    for (size_t i = 0; i < reading->readers->len; i++)
        heldout_release(&reading->scorers[i]);
    free(reading->scorers);
    respeller_release(&reading->respeller);
    buf_release(&reading->tokens);
}

struct span model_reading_tokens(struct model_reading *reading, size_t reader, struct span text)
{
    const struct model_reader *model = &reading->readers->items[reader];
    if (reading->readers->as_is)
        return text;
    if (!model->reads_as_last) {
        reading->tokens.len = 0;
        tokenize_for_vocab(&model->spelling, &reading->respeller, text, &reading->tokens);
    }
    return buf_span(&reading->tokens);
}
