#include "link/gram/gram_tools.h"

#include "link/candidates/generator.h"
#include "link/gram/gram_bundle.h"
#include "link/gram/gram_packed.h"
#include "link/gram/gram_tsv.h"

// Bundles speed up a search with a high --min, or for a few of very many names, and slow down a
// deep one. So a packed file holds its n-grams a second time, in bundles.
enum {
    BUNDLED_NAMES_LEAST = 1 << 18,
    BUNDLED_TOP_MOST = 16,
    PACKED_INDEXES_MOST = GRAM_KINDS + 1
};
#define BUNDLED_MIN_LEAST 0.5
#define BUNDLED_COPY_PREFIX "bundle-"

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

// An index on its way into a packed file.
struct packing {
    struct gram_index index;
    struct gram_build *build;
    struct gram_labels labels;
    size_t part_count;
};

struct pack_plan {
    const struct string_list *names;
    size_t threads;
    struct packing indexes[PACKED_INDEXES_MOST];
    struct packed_part parts[TERMINOLOGY_PARTS + PACKED_INDEXES_MOST * GRAM_PARTS_MOST];
    size_t index_count, part_count;
};

static void plan_index(struct pack_plan *plan, const char *prefix, const struct gram_spec *spec,
                       unsigned traits)
{
    struct packing *next = &plan->indexes[plan->index_count++];
    next->build = gram_build_start(&next->index, spec, plan->names, traits, plan->threads);
    next->part_count =
        gram_packed_parts(&next->index, prefix, &next->labels, plan->parts + plan->part_count);
    plan->part_count += next->part_count;
}

// Each part is let go once it is written, so that only one index is ever whole in memory.
static void write_packed(const char *path, struct terminology *terms,
                         const struct gram_spec *specs[GRAM_KINDS], size_t threads)
{
    struct pack_plan plan = {
        .names = terminology_folded(terms), .threads = threads, .part_count = TERMINOLOGY_PARTS};
    terminology_pack(terms, plan.parts);
    if (specs[false]) {
        plan_index(&plan, GRAM_PREFIX(false), specs[false], GRAM_WEIGHTED);
        if (bundles_pay(specs[false], plan.names))
            plan_index(&plan, BUNDLED_COPY_PREFIX, specs[false], GRAM_BUNDLED);
    }
    if (specs[true])
        plan_index(&plan, GRAM_PREFIX(true), specs[true], 0);

    struct packed_writer *writer =
        packed_begin(path, INDEX_KIND, INDEX_VERSION, plan.parts, plan.part_count);
    packed_put(writer, plan.parts, TERMINOLOGY_PARTS);
    terminology_keep_only_folded(terms);
    const struct packed_part *parts = plan.parts + TERMINOLOGY_PARTS;
    for (struct packing *next = plan.indexes; next < plan.indexes + plan.index_count; next++) {
        gram_build_finish(next->build);
        packed_put(writer, parts, next->part_count);
        parts += next->part_count;
        gram_index_release(&next->index);
    }
    packed_end(writer);
}

static void write_tsv(const char *path, struct terminology *terms,
                      const struct gram_spec *specs[GRAM_KINDS], size_t threads)
{
    struct gram_index indexes[GRAM_KINDS] = {0};
    size_t count = 0;
    for (size_t kind = 0; kind < GRAM_KINDS; kind++)
        if (specs[kind])
            gram_index_build(&indexes[count++], specs[kind], terminology_folded(terms), false,
                             threads);
    gram_tsv_write(path, terms, indexes, count, threads);
    while (count)
        gram_index_release(&indexes[--count]);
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
    const struct gram_spec *specs[GRAM_KINDS] = {0};
    for (size_t kind = 0; kind < GRAM_KINDS; kind++)
        if (keep_settings ? opened.has[kind] : wanted[kind])
            specs[kind] = keep_settings ? &opened.specs[kind] : &asked[kind];
    (pack ? write_packed : write_tsv)(path, &opened.terms, specs, threads);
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
    for (size_t i = 0; i < count; i++) {
        gram_searcher_set_cut(searcher, queries[i].cut);
        gram_search(searcher, queries[i].folded, queries[i].best);
    }
}

static void finish(void *context, void *searcher)
{
    (void)context;
    gram_searcher_free(searcher);
}

static void open_packed(struct gram_index *index, const struct terminology *terms,
                        enum gram_measure measure, bool is_shallow)
{
    struct gram_spec spec;
    bool take_copy = is_shallow && gram_packed_spec(&spec, terms->packed, BUNDLED_COPY_PREFIX);
    gram_packed_open(index, terms->packed,
                     take_copy ? BUNDLED_COPY_PREFIX : GRAM_PREFIX(measure == GRAM_SHARED),
                     terms->name_count, measure == GRAM_TFIDF);
}

static void build(struct gram_index *index, const struct gram_spec *spec,
                  const struct string_list *names, bool weighted, bool is_shallow, size_t threads)
{
    bool bundled = is_shallow && bundles_pay(spec, names);
    unsigned traits = (weighted ? GRAM_WEIGHTED : 0) | (bundled ? GRAM_BUNDLED : 0);
    gram_build_finish(gram_build_start(index, spec, names, traits, threads));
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
    bool few_of_many = job->k <= BUNDLED_TOP_MOST && terms->name_count >= BUNDLED_NAMES_LEAST;
    bool is_shallow = measure <= GRAM_JACCARD && (job->min >= BUNDLED_MIN_LEAST || few_of_many);
    if (fits && terms->packed)
        open_packed(&own.index, terms, measure, is_shallow);
    else if (fits)
        gram_tsv_load(&own.index, &opened.tsv.kinds[is_skip], terminology_folded(terms), weighted,
                      job->threads);
    else
        build(&own.index, &asked, terminology_folded(terms), weighted, is_shallow, job->threads);
    struct generator generator = {
        .terms = terms, .context = &own, .start = start, .search = search, .finish = finish};
    generator_run(&generator, job);
    gram_index_release(&own.index);
    terminology_release(terms);
}
