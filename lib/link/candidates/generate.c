#include "link/candidates/generate.h"

#include "io/output.h"
#include "link/candidates/candidates.h"
#include "link/candidates/concept_rows.h"
#include "link/candidates/name_rows.h"
#include "run/map.h"
#include "text/fold.h"

enum {
    BATCH_BYTES = 8 << 10,
    REMEMBERED_BYTES_MOST = 24 << 20, // of answers, for each thread
    NAMES_PER_CONCEPT_GUESS = 4
};

struct generation {
    const struct generator *generator;
    const struct generate_options *options;
    const struct cli *cli;
    const struct documents *documents; // NULL without --docs
    size_t queries_at_once;
    uint64_t mention_count;
};

// Where a distinct query's hits are among those remembered.
struct answer {
    size_t first, count;
};

struct waiting_mention {
    struct record record;
    uint32_t query;
};

struct worker {
    void *scratch;
    uint64_t mention_count;
    struct folder folder;
    struct abbreviator abbreviator;
    struct buf text, row;
    struct name_rows names;
    struct concept_rows concepts;

    // Queries from `answers.len` on are still to be searched.
    struct strtab queries;
    ARRAY(struct answer) answers;
    ARRAY(struct hit) hits;
    ARRAY(struct waiting_mention) waiting;
    struct query *searches;
    struct topk *tops;
};

void generate_options_settle(struct generate_options *options, const struct cli *cli)
{
    if (!options->terminology_path)
        fail_usage("give a terminology, or an index of one, with -d");
    if (!cli_given(cli, "min"))
        options->min = -INFINITY;
    if (options->min > 1 && !options->scores_are_counts)
        fail_usage("no score is above 1, so give --min as a fraction, such as 0.7");
    if (!options->k)
        options->k = cli_given(cli, "min") ? TOPK_ALL : CANDIDATES_DEFAULT;
}

static void *start(void *context)
{
    const struct generation *generation = context;
    struct worker *worker = NEW(struct worker);
    worker->scratch = generation->generator->start(generation->generator->context);
    worker->searches = NEW_ARRAY(struct query, generation->queries_at_once);
    worker->tops = NEW_ARRAY(struct topk, generation->queries_at_once);
    return worker;
}

static void search(const struct generation *generation, struct worker *worker,
                   const struct query *queries, size_t count, size_t k)
{
    const struct generator *generator = generation->generator;
    for (size_t i = 0; i < count; i++)
        topk_start(queries[i].best, k, generation->options->min);
    generator->search(generator->context, worker->scratch, queries, count);
    for (size_t i = 0; i < count; i++)
        topk_sort(queries[i].best);
}

// Drops the names after the one that gives the kth concept. False if there are fewer concepts.
static bool cut_at_concepts(const struct generation *generation, struct worker *worker,
                            struct topk *best)
{
    concept_rows_clear(&worker->concepts);
    for (size_t i = 0; i < best->hits.len; i++) {
        concept_rows_add(&worker->concepts, generation->generator->terms, best->hits.items[i]);
        if (worker->concepts.rows.len >= generation->options->k) {
            best->hits.len = i + 1;
            return true;
        }
    }
    return false;
}

// Searches ever deeper until the names found stand for k concepts, or no name is left.
static void search_concepts(const struct generation *generation, struct worker *worker,
                            size_t count)
{
    struct query *queries = worker->searches;
    for (size_t depth = generation->options->k; count;) {
        depth *= NAMES_PER_CONCEPT_GUESS;
        search(generation, worker, queries, count, depth);
        size_t short_count = 0;
        for (size_t i = 0; i < count; i++)
            if (!cut_at_concepts(generation, worker, queries[i].best) &&
                queries[i].best->hits.len == depth)
                queries[short_count++] = queries[i];
        count = short_count;
    }
}

static void answer_new_queries(const struct generation *generation, struct worker *worker)
{
    const struct generate_options *options = generation->options;
    size_t first = worker->answers.len, count = worker->queries.count - first;
    for (size_t i = 0; i < count; i++) {
        struct query *query = &worker->searches[i];
        struct span key = strtab_key(&worker->queries, (uint32_t)(first + i));
        if (generation->generator->linker)
            query->written = span_skip(key, sizeof query->document);
        else
            query->folded = key;
        query->best = &worker->tops[i];
    }
    if (options->per_concept && options->k != TOPK_ALL)
        search_concepts(generation, worker, count);
    else if (count)
        search(generation, worker, worker->searches, count, options->k);
    for (size_t i = 0; i < count; i++) {
        size_t found = worker->tops[i].hits.len;
        ARRAY_PUSH(worker->answers, (struct answer){worker->hits.len, found});
        ARRAY_RESERVE(worker->hits, worker->hits.len + found);
        for (size_t rank = 0; rank < found; rank++)
            worker->hits.items[worker->hits.len++] = worker->tops[i].hits.items[rank];
    }
}

static void add_rows(const struct generation *generation, struct worker *worker,
                     const struct waiting_mention *mention, struct buf *out)
{
    const struct generator *generator = generation->generator;
    const struct terminology *terms = generator->terms;
    struct score_format format = generation->cli->format;
    struct answer answer = worker->answers.items[mention->query];
    const struct hit *hits = worker->hits.items + answer.first;
    worker->text.len = 0;
    buf_add_field(&worker->text, mention->record.line, '\t');
    struct span fields = buf_span(&worker->text);
    if (!answer.count) {
        candidate_add_none(out, fields);
    } else if (generator->linker) {
        for (size_t i = 0; i < answer.count; i++) {
            worker->row.len = 0;
            generator->linker->add_ids_and_name(generator->context, hits[i].id, &worker->row);
            candidate_add(out, fields, i + 1, hits[i].score, buf_span(&worker->row), format);
        }
    } else if (generation->options->per_concept) {
        concept_rows_clear(&worker->concepts);
        for (size_t i = 0; i < answer.count; i++)
            concept_rows_add(&worker->concepts, terms, hits[i]);
        concept_rows_write(&worker->concepts, generation->options->k, fields, format, out);
    } else {
        name_rows_write(&worker->names, terms, hits, answer.count, fields, format, out);
    }
}

static void answer_waiting(const struct generation *generation, struct worker *worker,
                           struct batch *batch)
{
    answer_new_queries(generation, worker);
    for (size_t i = 0; i < worker->waiting.len; i++) {
        if (worker->waiting.items[i].record.fields)
            add_rows(generation, worker, &worker->waiting.items[i], &batch->out);
        if (generation->cli->end_mark)
            buf_add_char(&batch->out, '\n');
        batch_answered(batch);
    }
    worker->waiting.len = 0;
    size_t remembered = worker->hits.len * sizeof(struct hit) + worker->queries.bytes.len +
                        worker->answers.len * 4 * sizeof(struct answer);
    if (remembered > REMEMBERED_BYTES_MOST || generation->generator->by_position) {
        strtab_clear(&worker->queries);
        worker->answers.len = worker->hits.len = 0;
    }
}

static uint32_t add_query(const struct generation *generation, struct worker *worker,
                          const struct record *mention)
{
    check_mention_length(mention);
    worker->mention_count++;
    const struct documents *documents = generation->documents;
    struct query *query = &worker->searches[worker->queries.count - worker->answers.len];
    query->mention_index = mention->index;
    query->document = documents ? document_of(documents, mention) : STRTAB_NONE;

    // The key holds all that the answer depends on.
    worker->text.len = 0;
    if (generation->generator->by_position) {
        buf_add_count(&worker->text, mention->index);
    } else if (generation->generator->linker) {
        buf_add_bytes(&worker->text, &query->document, sizeof query->document);
        buf_add(&worker->text, mention->text);
    } else {
        struct span meant =
            mention_meaning(documents, query->document, &worker->abbreviator, mention->text);
        fold_name(&worker->folder, meant, &worker->text);
    }
    return strtab_add(&worker->queries, buf_span(&worker->text));
}

static void answer_batch(void *context, void *scratch, struct batch *batch)
{
    const struct generation *generation = context;
    struct worker *worker = scratch;
    for (struct waiting_mention mention = {0}; chunk_next(&batch->chunk, &mention.record);) {
        if (mention.record.fields)
            mention.query = add_query(generation, worker, &mention.record);
        ARRAY_PUSH(worker->waiting, mention);
        if (worker->queries.count - worker->answers.len == generation->queries_at_once)
            answer_waiting(generation, worker, batch);
    }
    answer_waiting(generation, worker, batch);
}

static void finish(void *context, void *scratch)
{
    struct generation *generation = context;
    struct worker *worker = scratch;
    generation->mention_count += worker->mention_count;
    generation->generator->finish(generation->generator->context, worker->scratch);
    for (size_t i = 0; i < generation->queries_at_once; i++)
        topk_release(&worker->tops[i]);
    folder_release(&worker->folder);
    abbreviator_release(&worker->abbreviator);
    buf_release(&worker->text);
    buf_release(&worker->row);
    name_rows_release(&worker->names);
    concept_rows_release(&worker->concepts);
    strtab_release(&worker->queries);
    free(worker->answers.items);
    free(worker->hits.items);
    free(worker->waiting.items);
    free(worker->searches);
    free(worker->tops);
    free(worker);
}

uint64_t generate(const struct generator *generator, const struct generate_options *options,
                  const struct cli *cli)
{
    struct generation generation = {
        .generator = generator,
        .options = options,
        .cli = cli,
        .queries_at_once = MAX(generator->queries_at_once, 1),
    };
    struct documents documents = {0};
    if (generator->linker) {
        generation.documents = generator->linker->documents;
    } else if (options->documents_path) {
        if (generator->by_position)
            fail_usage("--docs can't change what a mention's own vector means; leave it out");
        documents_load(&documents, cli_stream(cli, STREAM_DOCUMENTS, options->documents_path),
                       generator->terms, cli->threads);
        generation.documents = &documents;
    }
    struct stream mentions = cli_stream(cli, STREAM_MENTIONS, NULL);
    mentions.keep_blank = cli->end_mark;
    mentions.numbered = generator->by_position;
    struct reader *reader = reader_open(mentions);
    if (reader_header(reader)) {
        buf_add_field(output_buf(), reader_header(reader)->line, '\t');
        candidate_add_header(output_buf(), SPAN(""));
        if (cli->end_mark)
            buf_add_char(output_buf(), '\n');
    }
    struct map_job job = {
        .context = &generation,
        .batch_bytes = generator->batch_bytes ? generator->batch_bytes : BATCH_BYTES,
        .start = start,
        .each_batch = answer_batch,
        .finish = finish,
    };
    map_run(&job, reader, cli->threads);
    reader_close(reader);
    documents_release(&documents);
    return generation.mention_count;
}
