#include "link/find/link_text.h"

#include <math.h>

#include "link/candidates/candidates.h"
#include "link/rank/link_worker.h"

struct text_worker {
    struct link_worker *linker;
    struct abbreviator abbreviator;
    struct document document;
    struct link_context context;
    struct topk best;
    struct buf row;
    // The document's distinct mentions so far, whose hits lie end to end.
    struct strtab texts;
    ARRAY(size_t) ends;
    ARRAY(struct hit) hits;
};

static void add_header(struct buf *out, struct span fields)
{
    ranked_add_header(out, fields, CANDIDATE_COLUMNS);
}

static void *start(void *context)
{
    struct text_worker *worker = NEW(struct text_worker);
    worker->linker = link_worker_new(((const struct text_linking *)context)->linker);
    return worker;
}

static void start_document(void *context, void *scratch, const struct record *document)
{
    const struct text_linking *linking = context;
    struct text_worker *worker = scratch;
    document_hold(&worker->document, &worker->abbreviator, document, &linking->linker->terms);
    link_context_read(worker->linker, &worker->document, &worker->context);
    strtab_clear(&worker->texts);
    worker->ends.len = worker->hits.len = 0;
}

static void search(struct text_worker *worker, struct span text, size_t k, double min)
{
    topk_start(&worker->best, k, min);
    link_mention(worker->linker, text, &worker->context, &worker->best);
}

// A floor spares the linker its search past the shortlist, and nearly every first candidate is
// above this one.
static void search_answers(struct text_worker *worker, struct span text)
{
    search(worker, text, TOPK_ALL, 0.001);
    if (!worker->best.hits.len)
        search(worker, text, 1, -INFINITY);
    while (worker->best.hits.len > 1 &&
           worker->best.hits.items[worker->best.hits.len - 1].score < ANSWER_SCORE_LEAST)
        worker->best.hits.len--;
}

static void link_new_text(const struct text_linking *linking, struct text_worker *worker,
                          struct span text)
{
    if (linking->answers_only)
        search_answers(worker, text);
    else
        search(worker, text, linking->k, linking->min);
    for (size_t i = 0; i < worker->best.hits.len; i++)
        ARRAY_PUSH(worker->hits, worker->best.hits.items[i]);
    ARRAY_PUSH(worker->ends, worker->hits.len);
}

static void add_rows(void *context, void *scratch, struct span fields, struct span text,
                     struct buf *out)
{
    const struct text_linking *linking = context;
    struct text_worker *worker = scratch;
    uint32_t number = strtab_add(&worker->texts, text);
    if (number == worker->ends.len)
        link_new_text(linking, worker, text);
    size_t first = number ? worker->ends.items[number - 1] : 0, end = worker->ends.items[number];
    if (first == end)
        ranked_add_none(out, fields, CANDIDATE_COLUMNS);
    for (size_t i = first; i < end; i++) {
        worker->row.len = 0;
        linker_add_ids_and_name(linking->linker, worker->hits.items[i].id, &worker->row);
        ranked_add_row(out, fields, i - first + 1, worker->hits.items[i].score,
                       buf_span(&worker->row), linking->format);
    }
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct text_worker *worker = scratch;
    link_worker_free(worker->linker);
    abbreviator_release(&worker->abbreviator);
    document_release(&worker->document);
    link_context_release(&worker->context);
    topk_release(&worker->best);
    buf_release(&worker->row);
    strtab_release(&worker->texts);
    free(worker->ends.items);
    free(worker->hits.items);
    free(worker);
}

void link_text(const struct text_linking *linking, struct find_job job)
{
    struct text_linking shared = *linking;
    job.writer =
        &(struct mention_writer){&shared, add_header, start, start_document, add_rows, finish};
    find_stream(&job);
}
