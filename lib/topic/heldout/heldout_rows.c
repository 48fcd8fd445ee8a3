#include "topic/heldout/heldout_rows.h"

#include "io/output.h"
#include "topic/heldout/doc_topics.h"
#include "topic/words/corpus_pass.h"

enum {
    SAMPLING_BATCH_BYTES = 2 << 10,
    FITTING_BATCH_BYTES = 16 << 10
};

struct heldout_run {
    const struct heldout_job *job;
    struct heldout_model shared;
    struct heldout_score total;
    struct repeated_note empty, impossible; // of documents that have a row of their own
};

static void *start(void *context)
{
    struct heldout_run *run = context;
    struct heldout *heldout = alloc_aligned(1, sizeof *heldout);
    heldout_init(heldout, &run->shared);
    return heldout;
}

static void finish(void *context, void *heldout)
{
    (void)context;
    heldout_release(heldout);
    free(heldout);
}

// Runs a pass of which only `each_document` and `consume` are set. Returns what the second summed.
static struct heldout_score run_pass(const struct heldout_job *job, struct corpus_pass pass,
                                     struct reader *documents)
{
    struct heldout_run run = {.job = job};
    heldout_model_init(&run.shared, job->model, &job->settings);
    pass.as_is = job->as_is;
    pass.wanted = &job->model->words;
    pass.context = &run;
    pass.batch_bytes =
        job->settings.method == HELDOUT_PARTICLE ? SAMPLING_BATCH_BYTES : FITTING_BATCH_BYTES;
    pass.start = start;
    pass.finish = finish;
    corpus_pass_run(&pass, documents, job->threads);
    repeated_note_tell(&run.empty);
    repeated_note_tell(&run.impossible);
    heldout_model_release(&run.shared);
    return run.total;
}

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

static void score_document(void *context, void *heldout, const struct record *document,
                           struct span tokens, struct buf *out)
{
    struct heldout_run *run = context;
    const struct heldout_job *job = run->job;
    struct heldout_score score = heldout_document(heldout, tokens, document->index, document->at);
    if (!job->per_document) {
        buf_add_bytes(out, &score, sizeof score);
        return;
    }
    if (!score.tokens || score.impossible.len)
        heldout_add_cause(score.tokens ? &run->impossible : &run->empty, &score, job->model,
                          document->at);
    buf_add(out, document->labels);
    add_row(out, &score, job->format);
}

static void add_scores(void *context, struct span scores)
{
    struct heldout_run *run = context;
    for (struct heldout_score score; scores.len; scores = span_skip(scores, sizeof score)) {
        memcpy(&score, scores.data, sizeof score);
        heldout_score_add(&run->total, &score);
    }
}

void write_perplexity(const struct heldout_job *job)
{
    struct stream documents = job->documents;
    documents.numbered = true;
    struct reader *reader = reader_open(documents);
    if (job->per_document && !job->no_header) {
        add_label_names(output_buf(), reader);
        add_header(output_buf());
    }
    bool empty = !reader_first(reader);
    struct corpus_pass pass = {.each_document = score_document,
                               .consume = job->per_document ? NULL : add_scores};
    struct heldout_score total = run_pass(job, pass, reader);
    struct place file = {reader_name(reader), 0};
    if (!job->per_document || empty)
        heldout_explain(&total, job->model, file);
    if (!job->settings.vocabulary)
        heldout_note_oov(&total, &job->settings, file);
    if (!job->per_document && !job->no_header)
        add_header(output_buf());
    if (!job->per_document)
        add_row(output_buf(), &total, job->format);
    reader_close(reader);
}

static void fit_document(void *context, void *heldout, const struct record *document,
                         struct span tokens, struct buf *out)
{
    struct heldout_run *run = context;
    const struct heldout_job *job = run->job;
    const struct strtab *topics = &job->model->topics;
    struct doc_topics fit = doc_topics_fit(heldout, tokens, job->weights, document->at);
    if (fit.topic == STRTAB_NONE)
        repeated_note_add(&run->empty, document->at,
                          "no topic, as %s knows no word of the document", job->model->name);
    buf_add(out, document->labels);
    if (!job->weights)
        buf_add_field(
            out, fit.topic == STRTAB_NONE ? span_of(job->format.na) : strtab_key(topics, fit.topic),
            '\n');
    for (size_t k = 0; job->weights && k < topics->count; k++) {
        buf_add_score(out, fit.topic == STRTAB_NONE ? NAN : fit.weights[k], job->format);
        buf_add_char(out, k + 1 < topics->count ? '\t' : '\n');
    }
}

void write_doc_topics(const struct heldout_job *job)
{
    const struct model *model = job->model;
    struct reader *reader = reader_open(job->documents);
    if (reader_header(reader)) {
        buf_add(output_buf(), reader_header(reader)->labels);
        if (!job->weights)
            buf_add(output_buf(), SPAN("topic\n"));
        for (size_t k = 0; job->weights && k < model->topics.count; k++)
            buf_add_field(output_buf(), strtab_key(&model->topics, model->at_position[k]),
                          k + 1 < model->topics.count ? '\t' : '\n');
    }
    run_pass(job, (struct corpus_pass){.each_document = fit_document}, reader);
    reader_close(reader);
}
