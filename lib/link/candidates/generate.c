#include "link/candidates/generate.h"

#include "io/ranked.h"

struct hooked {
    const struct generator *generator;
    struct score_format format;
};

static void *start(void *context)
{
    const struct generator *generator = ((const struct hooked *)context)->generator;
    return generator->start(generator->context);
}

static void add_key(void *context, void *scratch, const struct record *mention, struct buf *key)
{
    (void)scratch;
    const struct documents *documents = ((struct hooked *)context)->generator->linker->documents;
    uint32_t document = documents ? document_of(documents, mention) : STRTAB_NONE;
    buf_add_bytes(key, &document, sizeof document);
    buf_add(key, mention->text);
}

static void search(void *context, void *scratch, const struct question *questions, size_t count)
{
    const struct generator *generator = ((const struct hooked *)context)->generator;
    for (size_t i = 0; i < count; i++) {
        struct query query = {.best = questions[i].best};
        memcpy(&query.document, questions[i].key.data, sizeof query.document);
        query.written = span_skip(questions[i].key, sizeof query.document);
        generator->search(generator->context, scratch, &query, 1);
        topk_sort(query.best);
    }
}

static void add_rows(void *context, void *scratch, struct span mention, const struct hit *hits,
                     size_t count, struct buf *out)
{
    (void)scratch;
    const struct hooked *hooked = context;
    struct buf found = {0};
    for (size_t i = 0; i < count; i++) {
        found.len = 0;
        hooked->generator->linker->add_ids_and_name(hooked->generator->context, hits[i].id, &found);
        ranked_add_row(out, mention, i + 1, hits[i].score, buf_span(&found), hooked->format);
    }
    buf_release(&found);
}

static void finish(void *context, void *scratch)
{
    const struct generator *generator = ((const struct hooked *)context)->generator;
    generator->finish(generator->context, scratch);
}

uint64_t generate(const struct generator *generator, const struct generate_options *options,
                  const struct cli *cli)
{
    struct mention_job job = generate_job(options, cli);
    if (!generator->linker)
        return generator_run(generator, &job);
    struct answerer answerer = {
        .context = &(struct hooked){generator, job.format},
        .batch_bytes = generator->batch_bytes,
        .start = start,
        .add_key = add_key,
        .search = search,
        .add_rows = add_rows,
        .finish = finish,
    };
    return answer_mentions(&answerer, &job);
}
