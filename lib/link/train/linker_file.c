#include "link/train/linker_file.h"

#include "link/find/finder_train.h"
#include "link/terms/terminology_file.h"
#include "link/train/train.h"

// With the terminology come the trigrams of its names, so that cand-cos opens it at once too.
static void write_parts(struct linker *linker, const struct finder *finder, const char *path,
                        size_t threads)
{
    struct packed_part
        parts[TERMINOLOGY_PARTS + GRAM_PARTS_MOST + LINKER_PARTS_MOST + FINDER_PARTS];
    terminology_pack(&linker->terms, parts);
    size_t count = TERMINOLOGY_PARTS;

    struct gram_index trigrams;
    struct gram_labels labels;
    struct gram_spec spec = gram_spec_plain(3, false);
    gram_index_build(&trigrams, &spec, terminology_folded(&linker->terms), true, threads);
    count += gram_packed_parts(&trigrams, GRAM_PREFIX(false), &labels, parts + count);

    struct linker_packing packing;
    count += linker_pack(linker, &packing, parts + count);
    count += finder_pack(finder, parts + count);
    packed_write(path, INDEX_KIND, INDEX_VERSION, parts, count);
    gram_index_release(&trigrams);
}

static void add_known_span(void *spans, const struct record *mention)
{
    known_spans_add(spans, mention);
}

void write_linker(const struct training_job *job, const char *path)
{
    struct linker *linker = linker_open_terms(job->terminology, job->threads);
    struct documents documents = {0};
    if (job->documents.path)
        documents_load(&documents, job->documents, &linker->terms, job->threads);
    struct known_spans spans = {.documents = job->documents.path ? &documents : NULL};
    struct known_input known = {job->known, spans.documents, add_known_span, &spans};
    linker_train(linker, job->known.path ? &known : NULL, job->language, job->threads);
    struct finder finder;
    finder_train(&finder, &spans, &linker->terms, job->threads);
    write_parts(linker, &finder, path, job->threads);
    finder_release(&finder);
    known_spans_release(&spans);
    documents_release(&documents);
    linker_close(linker);
}
