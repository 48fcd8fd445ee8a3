// The report's pass over held-out documents: every model scores the same tokens.
#include "topic/report/report.h"

#include <math.h>

#include "run/map.h"
#include "topic/heldout/spelling.h"

enum {
    BATCH_BYTES = 4 << 10
};

struct pass {
    const struct report *report;
    struct strtab shared; // the words that all the models know
    struct heldout_settings settings;
    struct token_rules rules;
    struct spellings spellings;
    struct heldout_model *models;
    struct heldout_score *totals; // by model
};

struct worker {
    struct tokenizer *tokenizer;
    struct buf scratch, tokens;
    struct heldout *scorers; // by model
};

static void find_shared_words(const struct report *report, struct strtab *shared)
{
    struct model *const *models = report->models.items;
    for (uint32_t id = 0; id < models[0]->words.count; id++) {
        struct span word = strtab_key(&models[0]->words, id);
        size_t knowing = 1;
        while (knowing < report->models.len &&
               strtab_find(&models[knowing]->words, word) != STRTAB_NONE)
            knowing++;
        if (knowing == report->models.len)
            strtab_add(shared, word);
    }
}

static void *start(void *context)
{
    const struct pass *pass = context;
    struct worker *worker = NEW(struct worker);
    worker->tokenizer = tokenizer_new(&pass->rules);
    worker->scorers = NEW_ARRAY(struct heldout, pass->report->models.len);
    for (size_t i = 0; i < pass->report->models.len; i++)
        heldout_init(&worker->scorers[i], &pass->models[i]);
    return worker;
}

static void score_document(void *context, void *scratch, const struct record *document,
                           struct buf *out)
{
    const struct pass *pass = context;
    struct worker *worker = scratch;
    struct span tokens = document->text;
    if (!pass->report->job->as_is) {
        worker->tokens.len = 0;
        spellings_tokenize(&pass->spellings, worker->tokenizer, document->text, &worker->scratch,
                           &worker->tokens);
        tokens = buf_span(&worker->tokens);
    }
    for (size_t i = 0; i < pass->report->models.len; i++) {
        struct heldout_score score =
            heldout_document(&worker->scorers[i], tokens, document->index, document->at);
        buf_add_bytes(out, &score, sizeof score);
    }
}

static void add_scores(void *context, struct span scores)
{
    struct pass *pass = context;
    struct heldout_score score;
    for (size_t i = 0; i < scores.len / sizeof score; i++) {
        memcpy(&score, scores.data + i * sizeof score, sizeof score);
        heldout_score_add(&pass->totals[i % pass->report->models.len], &score);
    }
}

static void finish(void *context, void *scratch)
{
    const struct pass *pass = context;
    struct worker *worker = scratch;
    for (size_t i = 0; i < pass->report->models.len; i++)
        heldout_release(&worker->scorers[i]);
    free(worker->scorers);
    tokenizer_free(worker->tokenizer);
    buf_release(&worker->scratch);
    buf_release(&worker->tokens);
    free(worker);
}

static void add_columns(struct report *report, const struct pass *pass, struct place heldout)
{
    struct sheet *summary = &report->table.files;
    struct column *values = sheet_add_column(summary, SPAN("perplexity"), COLUMN_SCORE);
    struct column *errors = pass->settings.method == HELDOUT_PARTICLE
                                ? sheet_add_column(summary, SPAN("perplexity_se"), COLUMN_COUNT)
                                : NULL;
    for (size_t i = 0; i < report->models.len; i++) {
        const struct heldout_score *total = &pass->totals[i];
        double perplexity = heldout_perplexity(total);
        double error = perplexity * sqrt(total->variance) / (double)total->tokens;
        heldout_explain(total, report->models.items[i], heldout);
        ARRAY_PUSH(values->values, perplexity);
        if (errors)
            ARRAY_PUSH(errors->values, isfinite(perplexity) ? error : NAN);
    }
}

static void add_remark(struct report *report, const struct pass *pass, const char *file)
{
    static const char *const methods[] = {
        [HELDOUT_PARTICLE] = "a particle filter",
        [HELDOUT_VARIATIONAL] = "the variational bound",
        [HELDOUT_COMPLETION] = "document completion",
    };
    const struct heldout_score *total = &pass->totals[0];
    buf_printf(&report->table.remarks,
               "Held out: %s, %ju documents%s. Perplexity is by %s, on %ju tokens; %ju are "
               "outside the %u words that %s.\n",
               file, (uintmax_t)total->documents,
               report->job->rules.stem && !pass->rules.stem ? ", not stemmed" : "",
               methods[pass->settings.method], (uintmax_t)total->tokens, (uintmax_t)total->oov,
               pass->shared.count, report->models.len > 1 ? "the models share" : "the model knows");
}

void report_perplexity(struct report *report, struct reader *heldout)
{
    const struct report_job *job = report->job;
    struct pass pass = {.report = report,
                        .settings = job->perplexity,
                        .rules = report_rules_unstemmed(report),
                        .totals = NEW_ARRAY(struct heldout_score, report->models.len)};
    find_shared_words(report, &pass.shared);
    pass.settings.vocabulary = &pass.shared;
    spellings_init(&pass.spellings, &pass.shared, &pass.rules);
    // A model of whole words can't predict stems.
    if (job->rules.stem && (job->stemmed || vocabulary_holds_stems(&pass.shared, job->rules.stem)))
        pass.rules.stem = job->rules.stem;
    pass.models = NEW_ARRAY(struct heldout_model, report->models.len);
    for (size_t i = 0; i < report->models.len; i++)
        heldout_model_init(&pass.models[i], report->models.items[i], &pass.settings);
    map_run(&(struct map_job){.context = &pass,
                              .batch_bytes = BATCH_BYTES,
                              .start = start,
                              .each_record = score_document,
                              .consume = add_scores,
                              .finish = finish},
            heldout, report->cli->threads);
    add_columns(report, &pass, (struct place){reader_name(heldout), 0});
    heldout_note_oov(&pass.totals[0], &pass.settings, (struct place){reader_name(heldout), 0});
    add_remark(report, &pass, reader_name(heldout));
    spellings_release(&pass.spellings);
    strtab_release(&pass.shared);
    for (size_t i = 0; i < report->models.len; i++)
        heldout_model_release(&pass.models[i]);
    free(pass.models);
    free(pass.totals);
}
