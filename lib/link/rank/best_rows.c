#include "link/rank/best_rows.h"

#include "input/ranked.h"
#include "link/candidates/candidates.h"
#include "link/rank/link_worker.h"

enum {
    BATCH_BYTES = 2 << 10
};

struct best_job {
    const struct linker *linker;
    const struct documents *documents;
    const struct link_context *contexts;
    struct score_format format;
    bool explain;
};

struct best_worker {
    struct link_worker *worker;
    struct buf found;
    struct topk unused;
};

static void *start(void *context)
{
    struct best_worker *scratch = NEW(struct best_worker);
    scratch->worker = link_worker_new(((const struct best_job *)context)->linker);
    return scratch;
}

// The key is the number of the mention's document, or STRTAB_NONE, and then its text.
static void add_key(void *context, void *scratch, const struct record *mention, struct buf *key)
{
    (void)scratch;
    const struct best_job *job = context;
    check_mention_length(mention);
    uint32_t document = job->documents ? document_of(job->documents, mention) : STRTAB_NONE;
    buf_add_bytes(key, &document, sizeof document);
    buf_add(key, mention->text);
}

static void search(void *context, void *scratch, const struct question *questions, size_t count)
{
    const struct best_job *job = context;
    for (const struct question *question = questions; question < questions + count; question++) {
        uint32_t document;
        memcpy(&document, question->key.data, sizeof document);
        link_mention(((struct best_worker *)scratch)->worker,
                     span_skip(question->key, sizeof document),
                     document == STRTAB_NONE ? NULL : &job->contexts[document], question->best);
    }
}

// Only hits are remembered, so a mention is linked again to be explained.
static void link_again(const struct best_job *job, struct best_worker *scratch, struct span fields)
{
    struct span labels = {fields.data, fields.len - 1}, text = span_cut_last(&labels, '\t'), id;
    const struct link_context *context = NULL;
    if (job->documents && span_split(&labels, '\t', &id))
        context = &job->contexts[strtab_find(&job->documents->ids, span_trim(id))];
    topk_start(&scratch->unused, 1, 0);
    link_mention(scratch->worker, text, context, &scratch->unused);
}

static void add_rows(void *context, void *data, struct span mention, const struct hit *hits,
                     size_t count, struct buf *out)
{
    const struct best_job *job = context;
    struct best_worker *scratch = data;
    if (job->explain)
        link_again(job, scratch, mention);
    for (size_t i = 0; i < count; i++) {
        scratch->found.len = 0;
        linker_add_ids_and_name(job->linker, hits[i].id, &scratch->found);
        if (job->explain) {
            buf_add_char(&scratch->found, '\t');
            link_add_explanation(scratch->worker, hits[i].id, &scratch->found);
        }
        ranked_add_row(out, mention, i + 1, hits[i].score, buf_span(&scratch->found), job->format);
    }
}

static void finish(void *context, void *data)
{
    (void)context;
    struct best_worker *scratch = data;
    link_worker_free(scratch->worker);
    buf_release(&scratch->found);
    topk_release(&scratch->unused);
    free(scratch);
}

void write_best_rows(const struct linker *linker, const struct documents *documents,
                     const struct mention_job *job, bool explain)
{
    struct link_context *contexts =
        documents ? link_contexts_new(&linker->lexicon, documents, job->threads) : NULL;
    struct best_job best = {linker, documents, contexts, job->format, explain};
    struct answerer answerer = {
        .context = &best,
        .columns = explain ? CANDIDATE_COLUMNS "\tevidence" : NULL,
        .batch_bytes = BATCH_BYTES,
        .start = start,
        .add_key = add_key,
        .search = search,
        .add_rows = add_rows,
        .finish = finish,
    };
    answer_mentions(&answerer, job);
    link_contexts_free(contexts, documents ? documents->list.len : 0);
}
