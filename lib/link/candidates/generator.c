#include "link/candidates/generator.h"

#include "link/candidates/concept_rows.h"
#include "link/candidates/name_rows.h"
#include "link/mention/documents.h"
#include "text/fold.h"

struct generation {
    const struct generator *generator;
    const struct mention_job *job;
    struct documents documents;
};

struct generation_worker {
    void *scratch;
    struct query *queries;
    struct folder folder;
    struct abbreviator abbreviator;
    struct name_rows names;
    struct concept_rows concepts;
    struct concept_cut *cut; // or NULL
};

static void *start(void *context)
{
    const struct generation *generation = context;
    const struct generator *generator = generation->generator;
    struct generation_worker *worker = NEW(struct generation_worker);
    worker->scratch = generator->start(generator->context);
    if (generation->job->per_concept && generation->job->k != TOPK_ALL)
        worker->cut = concept_cut_new(generator->terms, generation->job->k);
    worker->queries = NEW_ARRAY(struct query, MAX(generator->queries_at_once, 1));
    return worker;
}

static void add_meaning(void *context, void *scratch, const struct record *mention, struct buf *key)
{
    const struct generation *generation = context;
    const struct documents *documents = &generation->documents;
    struct generation_worker *worker = scratch;
    uint32_t document =
        generation->job->documents.path ? document_of(documents, mention) : STRTAB_NONE;
    fold_name(&worker->folder,
              mention_meaning(documents, document, &worker->abbreviator, mention->text), key);
}

static void add_position(void *context, void *scratch, const struct record *mention,
                         struct buf *key)
{
    (void)context, (void)scratch;
    buf_add_bytes(key, &mention->index, sizeof mention->index);
}

static void search(void *context, void *scratch, const struct question *questions, size_t count)
{
    const struct generation *generation = context;
    const struct generator *generator = generation->generator;
    struct generation_worker *worker = scratch;
    for (size_t i = 0; i < count; i++) {
        struct query *query = &worker->queries[i];
        *query = (struct query){questions[i].key, .best = questions[i].best, .cut = worker->cut};
        if (generator->by_position)
            memcpy(&query->mention_index, questions[i].key.data, sizeof query->mention_index);
        if (worker->cut)
            topk_start(query->best, TOPK_ALL, generation->job->min);
    }
    generator->search(generator->context, worker->scratch, worker->queries, count);
    for (size_t i = 0; i < count; i++)
        if (worker->cut)
            concept_cut_hits(worker->cut, questions[i].best);
        else
            topk_sort(questions[i].best);
}

static void add_name_rows(void *context, void *scratch, struct span mention, const struct hit *hits,
                          size_t count, struct buf *out)
{
    const struct generation *generation = context;
    struct generation_worker *worker = scratch;
    name_rows_write(&worker->names, generation->generator->terms, hits, count, mention,
                    generation->job->format, out);
}

static void add_concept_rows(void *context, void *scratch, struct span mention,
                             const struct hit *hits, size_t count, struct buf *out)
{
    const struct generation *generation = context;
    struct concept_rows *concepts = &((struct generation_worker *)scratch)->concepts;
    concept_rows_clear(concepts);
    for (size_t i = 0; i < count; i++)
        concept_rows_add(concepts, generation->generator->terms, hits[i]);
    concept_rows_write(concepts, generation->job->k, mention, generation->job->format, out);
}

static void finish(void *context, void *scratch)
{
    const struct generator *generator = ((const struct generation *)context)->generator;
    struct generation_worker *worker = scratch;
    generator->finish(generator->context, worker->scratch);
    folder_release(&worker->folder);
    abbreviator_release(&worker->abbreviator);
    name_rows_release(&worker->names);
    concept_rows_release(&worker->concepts);
    if (worker->cut)
        concept_cut_free(worker->cut);
    free(worker->queries);
    free(worker);
}

uint64_t generator_run(const struct generator *generator, const struct mention_job *job)
{
    struct generation generation = {.generator = generator, .job = job};
    if (job->documents.path && generator->by_position)
        fail_usage("--docs can't change what a mention's own vector means; leave it out");
    if (job->documents.path)
        documents_load(&generation.documents, job->documents, generator->terms, job->threads);
    struct answerer answerer = {
        .context = &generation,
        .questions_at_once = generator->queries_at_once,
        .batch_bytes = generator->batch_bytes,
        .numbered = generator->by_position,
        .start = start,
        .add_key = generator->by_position ? add_position : add_meaning,
        .search = search,
        .add_rows = job->per_concept ? add_concept_rows : add_name_rows,
        .finish = finish,
    };
    uint64_t mentions = answer_mentions(&answerer, job);
    documents_release(&generation.documents);
    return mentions;
}
