#include "link/gram/gram_tools.h"

#include "link/gram/gram_packed.h"
#include "link/gram/gram_tsv.h"

// A terminology, and the indexes that came with it.
struct opened {
    struct terminology terms;
    struct gram_tsv tsv;
    bool is_index;
    bool has[GRAM_KINDS];
    struct gram_spec specs[GRAM_KINDS];
};

static void open_terms(struct opened *opened, struct stream stream, size_t threads)
{
    terminology_open(&opened->terms, stream, &(struct index_visitor){gram_tsv_visit, &opened->tsv},
                     threads);
    const struct packed *file = opened->terms.packed;
    opened->is_index = file || opened->tsv.current;
    for (size_t kind = 0; kind < GRAM_KINDS; kind++) {
        opened->specs[kind] = opened->tsv.kinds[kind].spec;
        opened->has[kind] = file ? gram_packed_spec(&opened->specs[kind], file, kind)
                                 : opened->tsv.kinds[kind].found;
    }
}

static struct gram_spec spec_asked(const struct gram_options *options, bool is_skip)
{
    if (!is_skip)
        return gram_spec_plain(options->length ? options->length : GRAM_LENGTH_DEFAULT,
                               options->pad);
    struct gram_spec spec;
    struct span shapes = span_of(options->shapes ? options->shapes : GRAM_SHAPES_DEFAULT);
    const char *fault = gram_spec_shapes(&spec, shapes);
    if (fault)
        fail_usage("--shapes %s: %s", quoted(shapes).text, fault);
    return spec;
}

void gram_write_index(const struct gram_options *options, const char *path, bool pack,
                      const struct cli *cli)
{
    const struct gram_spec asked[GRAM_KINDS] = {spec_asked(options, false),
                                                spec_asked(options, true)};
    struct opened opened = {0};
    open_terms(&opened, cli_stream(cli, STREAM_TERMINOLOGY, NULL), cli->threads);
    bool chosen = options->length || options->shapes;
    bool keep_settings = !chosen && !options->pad && (opened.has[0] || opened.has[1]);
    const bool wanted[GRAM_KINDS] = {!chosen || options->length || options->pad,
                                     !chosen || options->shapes};
    struct gram_index indexes[GRAM_KINDS];
    size_t count = 0;
    for (size_t kind = 0; kind < GRAM_KINDS; kind++) {
        const struct gram_spec *spec = keep_settings ? &opened.specs[kind] : &asked[kind];
        if (keep_settings ? opened.has[kind] : wanted[kind])
            gram_index_build(&indexes[count++], spec, terminology_folded(&opened.terms),
                             pack && !spec->is_skip, cli->threads);
    }
    if (pack)
        gram_packed_write(path, &opened.terms, indexes, count);
    else
        gram_tsv_write(path, &opened.terms, indexes, count, cli->threads);
    while (count)
        gram_index_release(&indexes[--count]);
    terminology_release(&opened.terms);
}

static bool conflicts(const struct gram_options *options, const struct gram_spec *asked,
                      const struct gram_spec *held)
{
    if (asked->is_skip)
        return options->shapes && memcmp(asked->shapes, held->shapes, sizeof held->shapes) != 0;
    return (options->length && options->length != held->shapes[0].length) ||
           (options->pad && !held->pad);
}

static void check_settings(const struct opened *opened, const struct gram_options *options,
                           const struct gram_spec *asked)
{
    bool has = opened->has[asked->is_skip];
    if (has && !conflicts(options, asked, &opened->specs[asked->is_skip]))
        return;
    struct place at = {opened->terms.file_name, 0};
    struct buf wanted = {0}, held = {0};
    gram_spec_write(asked, &wanted);
    if (!has)
        fail_at(at, "the index has no %s; make one with ngram-index %.*s",
                asked->is_skip ? "skip-grams" : "n-grams", (int)wanted.len, wanted.data);
    gram_spec_write(&opened->specs[asked->is_skip], &held);
    fail_usage("%s was built with %.*s; leave out the option that conflicts, or make an index with "
               "ngram-index %.*s",
               at.file, (int)held.len, held.data, (int)wanted.len, wanted.data);
}

struct gram_generator {
    struct gram_index index;
    enum gram_measure measure;
};

static void *start(void *context)
{
    const struct gram_generator *generator = context;
    return gram_searcher_new(&generator->index, generator->measure);
}

static void search(void *context, void *searcher, const struct query *queries, size_t count)
{
    (void)context;
    for (size_t i = 0; i < count; i++)
        gram_search(searcher, queries[i].folded, queries[i].best);
}

static void finish(void *context, void *searcher)
{
    (void)context;
    gram_searcher_free(searcher);
}

void gram_generate(const struct gram_options *options, enum gram_measure measure,
                   const struct generate_options *generate_options, const struct cli *cli)
{
    bool is_skip = measure == GRAM_SHARED, weighted = measure == GRAM_TFIDF;
    struct gram_spec asked = spec_asked(options, is_skip);
    struct opened opened = {0};
    struct terminology *terms = &opened.terms;
    opened.tsv.wanted[is_skip] = true;
    open_terms(&opened, cli_stream(cli, STREAM_TERMINOLOGY, generate_options->terminology_path),
               cli->threads);
    if (opened.is_index)
        check_settings(&opened, options, &asked);

    struct gram_generator own = {.measure = measure};
    if (terms->packed)
        gram_packed_open(&own.index, terms, &opened.specs[is_skip], weighted);
    else if (opened.is_index)
        gram_tsv_load(&own.index, &opened.tsv.kinds[is_skip], terminology_folded(terms), weighted,
                      cli->threads);
    else
        gram_index_build(&own.index, &asked, terminology_folded(terms), weighted, cli->threads);
    struct generator generator = {
        .terms = terms, .context = &own, .start = start, .search = search, .finish = finish};
    generate(&generator, generate_options, cli);
    gram_index_release(&own.index);
    terminology_release(terms);
}
