#include "topic/report/perplexity_figures.h"

#include "text/spacing_check.h"
#include "topic/report/model_readers.h"
#include "topic/words/corpus_pass.h"

enum {
    BATCH_BYTES = 4 << 10
};

struct prediction {
    struct model_readers readers;
    struct spacing_check spacing;
    struct heldout_score *totals; // by reader
};

static void *start(void *context)
{
    struct model_reading *reading = NEW(struct model_reading);
    model_reading_init(reading, &((struct prediction *)context)->readers);
    return reading;
}

static void score_document(void *context, void *scratch, const struct record *document,
                           struct span text, struct buf *out)
{
    struct prediction *prediction = context;
    struct model_reading *reading = scratch;
    if (!prediction->readers.as_is)
        spacing_check_add(&prediction->spacing, &prediction->readers.rules, document);
    for (size_t i = 0; i < prediction->readers.len; i++) {
        struct heldout_score score =
            heldout_document(&reading->scorers[i], model_reading_tokens(reading, i, text),
                             document->index, document->at);
        buf_add_bytes(out, &score, sizeof score);
    }
}

static void add_scores(void *context, struct span scores)
{
    struct prediction *prediction = context;
    struct heldout_score score;
    for (size_t i = 0; i < scores.len / sizeof score; i++) {
        memcpy(&score, scores.data + i * sizeof score, sizeof score);
        heldout_score_add(&prediction->totals[i % prediction->readers.len], &score);
    }
}

static void finish(void *context, void *reading)
{
    (void)context;
    model_reading_release(reading);
    free(reading);
}

static void add_remark(struct report_state *report, const struct prediction *prediction,
                       const char *file)
{
    static const char *const methods[] = {
        [HELDOUT_PARTICLE] = "a particle filter",
        [HELDOUT_VARIATIONAL] = "the variational bound",
        [HELDOUT_COMPLETION] = "document completion",
    };
    const struct model_readers *readers = &prediction->readers;
    const struct heldout_score *total = &prediction->totals[0];
    buf_printf(&report->table.remarks,
               "Held out: %s, %ju documents%s. Perplexity is by %s, on %ju tokens; %ju are "
               "outside the %u words that %s.\n",
               file, (uintmax_t)total->documents,
               report->job->rules.stem && !readers->rules.stem ? ", not stemmed" : "",
               methods[readers->settings.method], (uintmax_t)total->tokens, (uintmax_t)total->oov,
               readers->shared.count, readers->len > 1 ? "the models share" : "the model knows");
}

static void explain(struct report_state *report, const struct prediction *prediction,
                    struct place file)
{
    const struct model_readers *readers = &prediction->readers;
    // With no tokens, all the models have the same cause.
    for (size_t i = 0; i < (prediction->totals[0].tokens ? readers->len : 1); i++)
        heldout_explain(&prediction->totals[i], readers->items[i].model.model, file);
    const struct heldout_score *total = &prediction->totals[0];
    if (report->job->rules.stem && !readers->rules.stem &&
        3 * total->oov > total->oov + total->tokens)
        note_at(file,
                "over a third of the tokens are outside the vocabulary, and not scored; if it "
                "holds stems, give --stemmed");
    else
        heldout_note_oov(total, &readers->settings, file);
    if (total->scored_documents == 1)
        note_at(file, "no perplexity_se, as only one document has tokens to score");
    add_remark(report, prediction, file.file);
}

void add_perplexity_figures(struct report_state *report, struct reader *heldout)
{
    struct column *values = add_figure_column(report, "perplexity", COLUMN_SCORE);
    struct column *errors = add_figure_column(report, "perplexity_se", COLUMN_COUNT);
    struct prediction prediction = {.totals = NEW_ARRAY(struct heldout_score, report->sources.len)};
    model_readers_init(&prediction.readers, report, true);
    corpus_pass_run(&(struct corpus_pass){.as_is = true,
                                          .context = &prediction,
                                          .batch_bytes = BATCH_BYTES,
                                          .start = start,
                                          .each_document = score_document,
                                          .consume = add_scores,
                                          .finish = finish},
                    heldout, report->job->threads);
    spacing_check_finish(&prediction.spacing);
    for (size_t i = 0; i < prediction.readers.len; i++) {
        size_t source = prediction.readers.items[i].source;
        values->values.items[source] = heldout_perplexity(&prediction.totals[i]);
        errors->values.items[source] = heldout_perplexity_error(&prediction.totals[i]);
    }
    if (prediction.readers.len)
        explain(report, &prediction, (struct place){reader_name(heldout), 0});
    model_readers_release(&prediction.readers);
    free(prediction.totals);
}
