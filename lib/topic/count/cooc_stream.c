#include "topic/count/cooc_stream.h"

#include "run/map.h"
#include "topic/count/cooc.h"
#include "topic/count/counts_write.h"
#include "topic/words/raw_corpus.h"

struct counting {
    struct cooc *cooc;
    bool as_is;
};

struct worker {
    struct cooc_counter *counter;
    struct raw_corpus_check check;
};

static void *start(void *context)
{
    struct worker *worker = NEW(struct worker);
    worker->counter = cooc_counter_new(((struct counting *)context)->cooc);
    return worker;
}

static void count_batch(void *context, void *scratch, struct batch *batch)
{
    const struct counting *counting = context;
    struct worker *worker = scratch;
    const struct strtab *wanted = cooc_tokens(counting->cooc);
    for (struct record document; chunk_next(&batch->chunk, &document);) {
        if (!counting->as_is)
            refuse_raw_corpus(&worker->check, &document, wanted);
        cooc_count(worker->counter, document.text);
    }
}

static void finish(void *context, void *scratch)
{
    struct worker *worker = scratch;
    cooc_merge(((struct counting *)context)->cooc, worker->counter);
    raw_corpus_check_release(&worker->check);
    free(worker);
}

static void note_if_no_word_occurs(const struct counts *counts, const char *corpus)
{
    uint64_t any = 0;
    for (uint32_t word = 0; word < counts->keys->words.count; word++)
        any |= counts->of_word[word];
    if (counts->windows && !any)
        note_at((struct place){corpus, 0},
                "no topic word occurs; is the text the last field, and are the topics and the "
                "corpus tokenised alike?");
}

void count_topics(const struct cooc_job *job, const struct topic_set *topics)
{
    struct counting counting = {cooc_new(topics, &job->windows), job->as_is};
    struct reader *reader = reader_open(job->corpus);
    refuse_swapped(&topics->shapes, reader);
    map_run(
        &(struct map_job){
            .context = &counting, .start = start, .each_batch = count_batch, .finish = finish},
        reader, job->threads);
    note_if_no_word_occurs(cooc_counts(counting.cooc), reader_name(reader));
    reader_close(reader);
    counts_write(cooc_counts(counting.cooc), job->windows.len, job->threads);
    cooc_free(counting.cooc);
}
