#include "topic/words/corpus_pass.h"

#include "run/map.h"
#include "text/spacing_check.h"
#include "topic/words/raw_corpus.h"

struct passing {
    const struct corpus_pass *pass;
    struct spacing_check spacing;
    uint64_t documents;
};

struct pass_worker {
    void *scratch; // the stage's
    struct tokenizer *tokenizer;
    struct buf tokens;
    struct raw_corpus_check check;
    uint64_t documents;
};

static void *start(void *context)
{
    const struct corpus_pass *pass = ((struct passing *)context)->pass;
    struct pass_worker *worker = alloc_aligned(1, sizeof *worker);
    worker->scratch = pass->start ? pass->start(pass->context) : NULL;
    worker->tokenizer = pass->rules ? tokenizer_new(pass->rules) : NULL;
    return worker;
}

static struct span tokens_of(struct passing *passing, struct pass_worker *worker,
                             const struct record *document)
{
    const struct corpus_pass *pass = passing->pass;
    if (!worker->tokenizer) {
        if (!pass->as_is)
            refuse_raw_corpus(&worker->check, document, pass->wanted);
        return span_trim(document->text);
    }
    spacing_check_add(&passing->spacing, pass->rules, document);
    worker->tokens.len = 0;
    tokenize_text(worker->tokenizer, document->text, &worker->tokens);
    return buf_span(&worker->tokens);
}

static void pass_batch(void *context, void *scratch, struct batch *batch)
{
    const struct corpus_pass *pass = ((struct passing *)context)->pass;
    struct pass_worker *worker = scratch;
    for (struct record document; chunk_next(&batch->chunk, &document); batch_answered(batch)) {
        struct span tokens = tokens_of(context, worker, &document);
        worker->documents += tokens.len > 0;
        pass->each_document(pass->context, worker->scratch, &document, tokens, &batch->out);
    }
    if (pass->end_batch)
        pass->end_batch(pass->context, worker->scratch, &batch->out);
}

static void consume(void *context, struct span out)
{
    const struct corpus_pass *pass = ((struct passing *)context)->pass;
    pass->consume(pass->context, out);
}

static void finish(void *context, void *scratch)
{
    struct passing *passing = context;
    struct pass_worker *worker = scratch;
    passing->documents += worker->documents;
    if (passing->pass->finish)
        passing->pass->finish(passing->pass->context, worker->scratch);
    if (worker->tokenizer)
        tokenizer_free(worker->tokenizer);
    buf_release(&worker->tokens);
    raw_corpus_check_release(&worker->check);
    free(worker);
}

uint64_t corpus_pass_run(const struct corpus_pass *pass, struct reader *corpus, size_t threads)
{
    struct passing passing = {.pass = pass};
    map_run(&(struct map_job){.context = &passing,
                              .batch_bytes = pass->batch_bytes,
                              .start = start,
                              .each_batch = pass_batch,
                              .consume = pass->consume ? consume : NULL,
                              .finish = finish},
            corpus, threads);
    spacing_check_finish(&passing.spacing);
    return passing.documents;
}
