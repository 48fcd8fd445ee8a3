#include "link/find/find_stream.h"

#include "base/number.h"
#include "io/output.h"
#include "link/find/finder.h"
#include "run/map.h"

enum {
    SLOW_BATCH_BYTES = 32 << 10 // for a trained finder, or a writer
};

struct finding {
    const struct find_job *job;
    struct finder finder;
};

struct finding_worker {
    struct finder_worker *finder;
    void *writer;
    struct buf fields;
};

static void *start(void *context)
{
    const struct finding *finding = context;
    const struct mention_writer *writer = finding->job->writer;
    struct finding_worker *worker = NEW(struct finding_worker);
    worker->finder = finder_worker_new(&finding->finder);
    worker->writer = writer ? writer->start(writer->context) : NULL;
    return worker;
}

static void add_count_field(struct buf *out, uint64_t count)
{
    buf_add_count(out, count);
    buf_add_char(out, '\t');
}

static void add_mention(struct buf *out, const struct record *document,
                        struct found_mention mention, char end)
{
    if (document->labels.len)
        buf_add(out, document->labels);
    else
        add_count_field(out, document->at.line);
    add_count_field(out, mention.start);
    add_count_field(out, mention.end);
    buf_add_field(out, mention.text, end);
}

static void answer_document(const struct find_job *job, struct finding_worker *worker,
                            const struct record *document, struct batch *batch)
{
    const struct mention_writer *writer = job->writer;
    const struct found_mention *mentions;
    size_t count = find_mentions(worker->finder, document->text, &mentions);
    if (writer && count)
        writer->start_document(writer->context, worker->writer, document);
    for (size_t i = 0; i < count; i++) {
        if (writer) {
            worker->fields.len = 0;
            add_mention(&worker->fields, document, mentions[i], '\t');
            writer->add_rows(writer->context, worker->writer, buf_span(&worker->fields),
                             mentions[i].text, &batch->out);
        } else {
            add_mention(&batch->out, document, mentions[i], '\n');
        }
    }
    if (job->end_mark)
        buf_add_char(&batch->out, '\n');
    batch_answered(batch);
}

static void answer_batch(void *context, void *scratch, struct batch *batch)
{
    for (struct record document; chunk_next(&batch->chunk, &document);)
        answer_document(((const struct finding *)context)->job, scratch, &document, batch);
}

static void finish(void *context, void *scratch)
{
    const struct mention_writer *writer = ((const struct finding *)context)->job->writer;
    struct finding_worker *worker = scratch;
    if (writer)
        writer->finish(writer->context, worker->writer);
    finder_worker_free(worker->finder);
    buf_release(&worker->fields);
    free(worker);
}

static void write_header(const struct find_job *job, const struct record *header)
{
    struct buf fields = {0};
    buf_add(&fields, header->labels.len ? header->labels : SPAN("doc\t"));
    buf_add_field(&fields, SPAN("start\tend\ttext"), job->writer ? '\t' : '\n');
    if (job->writer)
        job->writer->add_header(output_buf(), buf_span(&fields));
    else
        buf_add(output_buf(), buf_span(&fields));
    if (job->end_mark)
        buf_add_char(output_buf(), '\n');
    buf_release(&fields);
}

void find_stream(const struct find_job *job)
{
    struct finding finding = {.job = job};
    finder_open(&finding.finder, job->terms);
    struct stream documents = job->documents;
    documents.keep_blank = job->end_mark;
    struct reader *reader = reader_open(documents);
    if (reader_header(reader))
        write_header(job, reader_header(reader));
    bool is_slow = job->writer || finding.finder.model.slots;
    map_run(&(struct map_job){.context = &finding,
                              .batch_bytes = is_slow ? SLOW_BATCH_BYTES : 0,
                              .start = start,
                              .each_batch = answer_batch,
                              .finish = finish},
            reader, job->threads);
    reader_close(reader);
    finder_release(&finding.finder);
}
