#include "link/vector/embedding.h"

#include <inttypes.h>
#include <math.h>

#include "link/vector/dense_build.h"
#include "link/vector/dense_search.h"

enum {
    BATCH_BYTES_LEAST = 2 << 10,
    BATCH_BYTES_MOST = 32 << 10,
    BATCH_BYTES_TIMES_K = 2 << 20,
    HITS_AT_ONCE_MOST = 4 << 20,
    ARRANGED_FOR_MENTIONS = 6000 // so many repay the arranging of an index that is used once
};

struct words_of_names {
    const struct phrase_vectors *phrases;
    struct name_units found;
};

static void vector_from_words(const void *context, uint32_t name, double *vector)
{
    const struct words_of_names *words = context;
    name_vector(words->phrases, &words->found, name, vector);
}

// Names with the same units are twins.
static uint32_t *find_twins(const struct name_units *found, uint32_t name_count)
{
    uint32_t *twins = NEW_ARRAY(uint32_t, name_count), *latest = NEW_ARRAY(uint32_t, name_count);
    struct strtab bags = {0};
    for (uint32_t name = name_count; name-- > 0;) {
        const uint32_t *start = found->units.items + found->starts[name];
        const uint32_t *end = found->units.items + found->starts[name + 1];
        uint32_t bag = strtab_add(&bags, span_between((const char *)start, (const char *)end));
        twins[name] = latest[bag];
        latest[bag] = name;
    }
    strtab_release(&bags);
    free(latest);
    return twins;
}

static void build_from_words(struct embedding *embedding, struct terminology *terms,
                             const struct embedding_options *options, size_t threads)
{
    struct phrase_vectors *phrases = &embedding->phrases;
    struct words_of_names words = {.phrases = phrases};
    embedding->from_words = true;
    phrases->pool = options->pool;
    phrases->name_count = terms->name_count;
    if (options->bpe_path)
        bpe_load(&phrases->bpe, options->bpe_path);
    phrase_vectors_load(phrases, options->vectors_path, terminology_folded(terms),
                        options->for_packing, threads, &words.found);
    struct name_vectors source = {terms->name_count,    phrases->dims,
                                  options->for_packing, find_twins(&words.found, terms->name_count),
                                  vector_from_words,    &words};
    dense_index_build(&embedding->index, &source, threads);
    free(words.found.units.items);
    free(words.found.starts);
}

// False, with zeros in place of the row, unless all its values are in the range of a float.
static bool read_finite_row(const struct npy *npy, size_t row, double *vector)
{
    npy_row(npy, row, vector);
    bool finite = true;
    for (size_t i = 0; i < npy->columns; i++)
        finite &= fabs(vector[i]) < 0x1p128;
    if (!finite)
        memset(vector, 0, npy->columns * sizeof *vector);
    return finite;
}

static _Noreturn void fail_row(const struct npy *npy, size_t row)
{
    fail_at((struct place){npy->name, 0}, "row %zu has a value that is not finite", row + 1);
}

struct rows_of_names {
    struct npy npy;
    const uint32_t *first_rows;
    bool *is_bad; // for each row
};

static void vector_from_rows(const void *context, uint32_t name, double *vector)
{
    const struct rows_of_names *rows = context;
    uint32_t row = rows->first_rows[name];
    rows->is_bad[row] = !read_finite_row(&rows->npy, row, vector);
}

static void build_from_rows(struct embedding *embedding, const struct embedding_options *options,
                            size_t threads)
{
    const struct terminology *terms = embedding->terms;
    struct rows_of_names rows = {.first_rows = terms->first_rows,
                                 .is_bad = NEW_ARRAY(bool, terms->row_count)};
    npy_open(&rows.npy, options->name_vectors_path);
    struct place at = {rows.npy.name, 0};
    if (rows.npy.rows != terms->row_count)
        fail_at(at, "%zu vectors, but %s has %zu rows, and each needs one", rows.npy.rows,
                terms->file_name, terms->row_count);
    if (rows.npy.columns > DIMS_MOST)
        fail_at(at, "%zu dimensions, and the limit is %d", rows.npy.columns, DIMS_MOST);
    bool many_searches =
        options->for_packing || embedding->mention_vectors.rows >= ARRANGED_FOR_MENTIONS;
    struct name_vectors source = {terms->name_count, rows.npy.columns,
                                  many_searches,     NEW_ARRAY(uint32_t, terms->name_count),
                                  vector_from_rows,  &rows};
    dense_index_build(&embedding->index, &source, threads);
    for (size_t row = 0; row < terms->row_count; row++)
        if (rows.is_bad[row])
            fail_row(&rows.npy, row);
    free(rows.is_bad);
    npy_close(&rows.npy);
}

static void check_mention_vectors(const struct embedding *embedding)
{
    const struct npy *npy = &embedding->mention_vectors;
    if (embedding->from_words && npy->name)
        fail_usage("--mention-vectors goes with --name-vectors, not with word vectors");
    if (embedding->from_words)
        return;
    if (!npy->name)
        fail_usage("the names' vectors are ready-made; give the mentions' with --mention-vectors");
    if (npy->columns != embedding->index.dims)
        fail_at((struct place){npy->name, 0}, "%zu dimensions, but the names' vectors have %zu",
                npy->columns, embedding->index.dims);
}

void embedding_start(struct embedding *embedding, const struct terminology *terms,
                     const struct embedding_options *options)
{
    *embedding = (struct embedding){.terms = terms};
    if (options->mention_vectors_path)
        npy_open(&embedding->mention_vectors, options->mention_vectors_path);
}

void embedding_build(struct embedding *embedding, struct terminology *terms,
                     const struct embedding_options *options, size_t threads)
{
    if (options->name_vectors_path)
        build_from_rows(embedding, options, threads);
    else if (options->vectors_path)
        build_from_words(embedding, terms, options, threads);
    else
        fail_usage("give word vectors with -v, or ready-made ones with --name-vectors, or a linker "
                   "from link-train with -d");
}

void embedding_release(struct embedding *embedding)
{
    dense_index_release(&embedding->index);
    phrase_vectors_release(&embedding->phrases);
    npy_close(&embedding->mention_vectors);
}

struct searcher {
    struct dense_search *search;
    struct phrase_scratch phrase;
    double *vector;
};

static void *start(void *context)
{
    const struct embedding *embedding = context;
    struct searcher *searcher = NEW(struct searcher);
    searcher->search = dense_search_new(&embedding->index);
    searcher->vector = NEW_ARRAY(double, embedding->index.dims);
    return searcher;
}

static void read_mention_vector(const struct npy *npy, uint64_t mention, double *vector)
{
    if (mention >= npy->rows)
        fail_at((struct place){npy->name, 0},
                "%zu vectors, but there are more mentions, and each needs one", npy->rows);
    if (!read_finite_row(npy, mention, vector))
        fail_row(npy, mention);
}

static void search(void *context, void *scratch, const struct query *queries, size_t count)
{
    const struct embedding *embedding = context;
    struct searcher *searcher = scratch;
    for (const struct query *query = queries; query < queries + count; query++) {
        if (embedding->from_words)
            phrase_vector(&embedding->phrases, &searcher->phrase, query->folded, searcher->vector);
        else
            read_mention_vector(&embedding->mention_vectors, query->mention_index,
                                searcher->vector);
        dense_search_add(searcher->search, searcher->vector, query->best, query->cut);
    }
    dense_search_run(searcher->search);
}

static void finish(void *context, void *scratch)
{
    (void)context;
    struct searcher *searcher = scratch;
    dense_search_free(searcher->search);
    phrase_scratch_release(&searcher->phrase);
    free(searcher->vector);
    free(searcher);
}

struct generator embedding_generator(struct embedding *embedding)
{
    return (struct generator){
        .terms = embedding->terms,
        .context = embedding,
        .queries_at_once = DENSE_QUERIES_MOST,
        .batch_bytes = BATCH_BYTES_MOST,
        .by_position = !embedding->from_words,
        .start = start,
        .search = search,
        .finish = finish,
    };
}

void embedding_generate(struct embedding *embedding, const struct mention_job *job)
{
    check_mention_vectors(embedding);
    struct generator generator = embedding_generator(embedding);
    // A thread that has made many rows waits for its turn to write them, so long lists need
    // small batches.
    if (job->threads > 1)
        generator.batch_bytes =
            MIN(MAX(BATCH_BYTES_TIMES_K / job->k, BATCH_BYTES_LEAST), BATCH_BYTES_MOST);
    // With --min alone, every name may be a hit of every query.
    size_t hits_most = MIN(job->k, embedding->terms->name_count);
    generator.queries_at_once = MIN(MAX(HITS_AT_ONCE_MOST / hits_most, 8), DENSE_QUERIES_MOST);
    uint64_t mentions = generator_run(&generator, job);
    const struct npy *npy = &embedding->mention_vectors;
    if (mentions < npy->rows)
        fail_at((struct place){npy->name, 0}, "%zu vectors, but only %" PRIu64 " mentions",
                npy->rows, mentions);
}
