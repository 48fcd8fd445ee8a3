#include "link/gram/gram_tools.h"

#include "link/candidates/generator.h"
#include "link/gram/gram_packed.h"
#include "link/gram/gram_tsv.h"

// A terminology, and the indexes that came with it.
struct opened {
    struct terminology terms;
    struct gram_tsv tsv;
    bool is_index; // made by ngram-index
    bool has[GRAM_KINDS];
    struct gram_spec specs[GRAM_KINDS];
};

static void open_terms(struct opened *opened, struct stream stream, size_t threads)
{
    terminology_open(&opened->terms, stream, &(struct index_visitor){gram_tsv_visit, &opened->tsv},
                     threads);
    const struct packed *file = opened->terms.packed;
    opened->is_index = file ? !packed_has(file, "link-settings") : opened->tsv.current != NULL;
    for (size_t kind = 0; kind < GRAM_KINDS; kind++) {
        opened->specs[kind] = opened->tsv.kinds[kind].spec;
        opened->has[kind] = file ? gram_packed_spec(&opened->specs[kind], file, GRAM_PREFIX(kind))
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

static void write_packed(const char *path, const struct terminology *terms,
                         const struct gram_index *indexes, size_t count)
{
    struct packed_part parts[TERMINOLOGY_PARTS + GRAM_KINDS * GRAM_PARTS_MOST];
    struct gram_labels labels[GRAM_KINDS];
    size_t part_count = TERMINOLOGY_PARTS;
    terminology_pack(terms, parts);
    for (size_t i = 0; i < count; i++)
        part_count += gram_packed_parts(&indexes[i], GRAM_PREFIX(indexes[i].spec.is_skip),
                                        &labels[i], parts + part_count);
    packed_write(path, INDEX_KIND, INDEX_VERSION, parts, part_count);
}

void gram_write_index(const struct gram_options *options, struct stream terminology,
                      const char *path, bool pack, size_t threads)
{
    const struct gram_spec asked[GRAM_KINDS] = {spec_asked(options, false),
                                                spec_asked(options, true)};
    struct opened opened = {0};
    open_terms(&opened, terminology, threads);
    bool chosen = options->length || options->shapes;
    bool keep_settings =
        !chosen && !options->pad && opened.is_index && (opened.has[0] || opened.has[1]);
    const bool wanted[GRAM_KINDS] = {!chosen || options->length || options->pad,
                                     !chosen || options->shapes};
    struct gram_index indexes[GRAM_KINDS];
    size_t count = 0;
    for (size_t kind = 0; kind < GRAM_KINDS; kind++) {
        const struct gram_spec *spec = keep_settings ? &opened.specs[kind] : &asked[kind];
        if (keep_settings ? opened.has[kind] : wanted[kind])
            gram_index_build(&indexes[count++], spec, terminology_folded(&opened.terms),
                             pack && !spec->is_skip, threads);
    }
    if (pack)
        write_packed(path, &opened.terms, indexes, count);
    else
        gram_tsv_write(path, &opened.terms, indexes, count, threads);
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

static _Noreturn void refuse_index(const struct opened *opened, const struct gram_spec *asked)
{
    struct place at = {opened->terms.file_name, 0};
    struct buf wanted = {0}, held = {0};
    gram_spec_write(asked, &wanted);
    if (!opened->has[asked->is_skip])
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
                   struct stream terminology, const struct mention_job *job)
{
    bool is_skip = measure == GRAM_SHARED, weighted = measure == GRAM_TFIDF;
    struct gram_spec asked = spec_asked(options, is_skip);
    struct opened opened = {0};
    struct terminology *terms = &opened.terms;
    opened.tsv.wanted[is_skip] = true;
    open_terms(&opened, terminology, job->threads);
    // An index must be what was asked for, but a linker also serves as a plain terminology.
    bool fits = opened.has[is_skip] && !conflicts(options, &asked, &opened.specs[is_skip]);
    if (opened.is_index && !fits)
        refuse_index(&opened, &asked);

    struct gram_generator own = {.measure = measure};
    if (fits && terms->packed)
        gram_packed_open(&own.index, terms->packed, GRAM_PREFIX(is_skip), terms->name_count,
                         weighted);
    else if (fits)
        gram_tsv_load(&own.index, &opened.tsv.kinds[is_skip], terminology_folded(terms), weighted,
                      job->threads);
    else
        gram_index_build(&own.index, &asked, terminology_folded(terms), weighted, job->threads);
    struct generator generator = {
        .terms = terms, .context = &own, .start = start, .search = search, .finish = finish};
    generator_run(&generator, job);
    gram_index_release(&own.index);
    terminology_release(terms);
}
