#include "topic/heldout/perplexity_report.h"

#include <math.h>

#include "io/output.h"
#include "run/map.h"
#include "topic/words/raw_corpus.h"

enum {
    SAMPLING_BATCH_BYTES = 2 << 10,
    FITTING_BATCH_BYTES = 32 << 10
};

struct report {
    const struct perplexity_job *job;
    const struct model *model;
    struct score_format format;
    struct heldout_score total;
};

struct worker {
    struct heldout heldout;
    struct raw_corpus_check check;
};

static void add_label_names(struct buf *out, const struct reader *reader)
{
    const struct record *first = reader_first(reader);
    if (reader_header(reader))
        buf_add(out, reader_header(reader)->labels);
    else if (first && first->fields == 2)
        buf_add(out, SPAN("label\t"));
    else
        for (size_t field = 1; first && field < first->fields; field++)
            buf_printf(out, "label%zu\t", field);
}

static void add_header(struct buf *out)
{
    buf_add(out, SPAN("docs\ttokens\toov\tloglik\tlog_perplexity\tperplexity\tse\n"));
}

static void add_row(struct buf *out, const struct heldout_score *score, struct score_format format)
{
    uint64_t counts[] = {score->documents, score->tokens, score->oov};
    double scores[] = {score->loglik, heldout_log_perplexity(score), heldout_perplexity(score),
                       isinf(score->loglik) ? NAN : sqrt(score->variance)};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        buf_add_count(out, counts[i]);
        buf_add_char(out, '\t');
    }
    for (size_t i = 0; i < COUNT_OF(scores); i++) {
        buf_add_score(out, scores[i], format);
        buf_add_char(out, i + 1 < COUNT_OF(scores) ? '\t' : '\n');
    }
}

static void *start(void *context)
{
    const struct report *report = context;
    struct worker *worker = NEW(struct worker);
    heldout_init(&worker->heldout, report->model, &report->job->settings);
    return worker;
}

static void score_document(void *context, void *scratch, const struct record *document,
                           struct buf *out)
{
    const struct report *report = context;
    struct worker *worker = scratch;
    if (!report->job->as_is)
        refuse_raw_corpus(&worker->check, document, &report->model->words);
    struct heldout_score score =
        heldout_document(&worker->heldout, document->text, document->index, document->at);
    if (!report->job->per_document) {
        buf_add_bytes(out, &score, sizeof score);
        return;
    }
    heldout_explain(&score, report->model, document->at);
    buf_add(out, document->labels);
    add_row(out, &score, report->format);
}

static void add_scores(void *context, struct span scores)
{
    struct report *report = context;
    for (struct heldout_score score; scores.len; scores = span_skip(scores, sizeof score)) {
        memcpy(&score, scores.data, sizeof score);
        heldout_score_add(&report->total, &score);
    }
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct worker *worker = scratch;
    heldout_release(&worker->heldout);
    raw_corpus_check_release(&worker->check);
    free(worker);
}

void perplexity_report(const struct perplexity_job *job, const struct model *model,
                       const struct cli *cli)
{
    struct stream documents = cli_stream(cli, STREAM_DOCUMENTS, NULL);
    documents.numbered = true;
    struct reader *reader = reader_open(documents);
    if (job->per_document && !job->no_header) {
        add_label_names(output_buf(), reader);
        add_header(output_buf());
    }
    struct report report = {job, model, cli->format, {0}};
    bool sampling = job->settings.method == HELDOUT_PARTICLE;
    struct map_job scoring = {
        .context = &report,
        .batch_bytes = sampling ? SAMPLING_BATCH_BYTES : FITTING_BATCH_BYTES,
        .start = start,
        .each_record = score_document,
        .consume = job->per_document ? NULL : add_scores,
        .finish = finish,
    };
    bool empty = !reader_first(reader);
    map_run(&scoring, reader, cli->threads);
    if (!job->per_document || empty)
        heldout_explain(&report.total, model, (struct place){reader_name(reader), 0});
    if (!job->settings.vocabulary)
        heldout_note_oov(&report.total, &job->settings, (struct place){reader_name(reader), 0});
    if (!job->per_document && !job->no_header)
        add_header(output_buf());
    if (!job->per_document)
        add_row(output_buf(), &report.total, cli->format);
    reader_close(reader);
}
