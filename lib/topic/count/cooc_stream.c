#include "topic/count/cooc_stream.h"

#include "topic/count/cooc.h"
#include "topic/count/counts_write.h"
#include "topic/words/corpus_pass.h"

static void *start(void *cooc)
{
    return cooc_counter_new(cooc);
}

static void count_document(void *cooc, void *counter, const struct record *document,
                           struct span tokens, struct buf *out)
{
    (void)cooc, (void)document, (void)out;
    cooc_count(counter, tokens);
}

static void finish(void *cooc, void *counter)
{
    cooc_merge(cooc, counter);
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
    struct cooc *cooc = cooc_new(topics, &job->windows, job->threads);
    struct reader *reader = reader_open(job->corpus);
    corpus_pass_run(&(struct corpus_pass){.as_is = job->as_is,
                                          .wanted = cooc_tokens(cooc),
                                          .context = cooc,
                                          .start = start,
                                          .each_document = count_document,
                                          .finish = finish},
                    reader, job->threads);
    cooc_close(cooc);
    note_if_no_word_occurs(cooc_counts(cooc), reader_name(reader));
    reader_close(reader);
    counts_write(cooc_counts(cooc), job->windows.len, job->threads);
    cooc_free(cooc);
}
