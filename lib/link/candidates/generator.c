#include "link/candidates/generator.h"

#include "link/candidates/concept_rows.h"
#include "link/candidates/name_rows.h"
#include "link/mention/documents.h"
#include "text/fold.h"

enum {
    NAMES_PER_CONCEPT_GUESS = 4,
    CROWD_NAMES = 32, // of a concept, from which barring them pays
    DEEPENING_LEAST = 4,
    DEEPENING_MOST = 16
};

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
    struct concept_filter filter;
};

static void *start(void *context)
{
    const struct generator *generator = ((const struct generation *)context)->generator;
    struct generation_worker *worker = NEW(struct generation_worker);
    worker->scratch = generator->start(generator->context);
    worker->filter.terms = generator->terms;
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

static void set_queries(const struct generator *generator, struct generation_worker *worker,
                        const struct question *questions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct query *query = &worker->queries[i];
        *query = (struct query){.folded = questions[i].key, .best = questions[i].best};
        if (generator->by_position)
            memcpy(&query->mention_index, questions[i].key.data, sizeof query->mention_index);
    }
}

static void run_queries(const struct generator *generator, struct generation_worker *worker,
                        size_t count)
{
    generator->search(generator->context, worker->scratch, worker->queries, count);
    for (size_t i = 0; i < count; i++)
        topk_sort(worker->queries[i].best);
}

static void search_names(void *context, void *scratch, const struct question *questions,
                         size_t count)
{
    const struct generation *generation = context;
    set_queries(generation->generator, scratch, questions, count);
    run_queries(generation->generator, scratch, count);
}

// Drops the names after the one that gives the kth concept. False if there are fewer concepts.
static bool cut_at_concepts(const struct generation *generation, struct concept_rows *concepts,
                            struct topk *best)
{
    concept_rows_clear(concepts);
    for (size_t i = 0; i < best->hits.len; i++) {
        concept_rows_add(concepts, generation->generator->terms, best->hits.items[i]);
        if (concepts->rows.len >= generation->job->k) {
            best->hits.len = i + 1;
            return true;
        }
    }
    return false;
}

// A thread has one filter, so this is for a query that is searched alone.
static void bar_found_concepts(struct generation_worker *worker, struct query *query)
{
    for (size_t i = 0; i < query->best->hits.len; i++)
        concept_filter_settle(&worker->filter, (uint32_t)query->best->hits.items[i].id);
    query->filter = &worker->filter;
}

// Searches ever deeper until the names found stand for k concepts, or no name is left.
static void search_concepts(void *context, void *scratch, const struct question *questions,
                            size_t count)
{
    const struct generation *generation = context;
    struct generation_worker *worker = scratch;
    struct query *queries = worker->queries;
    set_queries(generation->generator, worker, questions, count);
    size_t k = generation->job->k, names = generation->generator->terms->name_count;
    for (size_t depth = k * NAMES_PER_CONCEPT_GUESS; count;) {
        for (size_t i = 0; i < count; i++)
            topk_start(queries[i].best, depth, generation->job->min);
        run_queries(generation->generator, worker, count);

        // Keep the queries that fell short, and guess their depth from the concepts that they got.
        size_t short_count = 0, fewest = k;
        for (size_t i = 0; i < count; i++) {
            if (cut_at_concepts(generation, &worker->concepts, queries[i].best) ||
                queries[i].best->hits.len < depth)
                continue;
            fewest = MIN(fewest, worker->concepts.rows.len);
            if (count == 1 && depth >= CROWD_NAMES * fewest)
                bar_found_concepts(worker, &queries[i]);
            queries[short_count++] = queries[i];
        }
        count = short_count;
        depth = MIN(depth * MIN(MAX(k / fewest, DEEPENING_LEAST), DEEPENING_MOST), names + 1);
    }
    concept_filter_clear(&worker->filter);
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
    concept_filter_release(&worker->filter);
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
        .search = job->per_concept && job->k != TOPK_ALL ? search_concepts : search_names,
        .add_rows = job->per_concept ? add_concept_rows : add_name_rows,
        .finish = finish,
    };
    uint64_t mentions = answer_mentions(&answerer, job);
    documents_release(&generation.documents);
    return mentions;
}
