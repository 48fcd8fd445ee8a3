#include "link/candidates/answers.h"

#include "io/output.h"
#include "link/candidates/candidates.h"
#include "link/mention/documents.h"
#include "run/map.h"

enum {
    BATCH_BYTES = 8 << 10,
    REMEMBERED_BYTES_MOST = 24 << 20 // of answers, for each thread
};

struct answering {
    const struct answerer *answerer;
    const struct mention_job *job;
    size_t questions_at_once;
    uint64_t mention_count;
};

// Where a key's hits are among those remembered.
struct hit_range {
    size_t first, count;
};

// A mention that has been read, and has no rows yet.
struct waiting_mention {
    struct span line;
    uint32_t key; // STRTAB_NONE for a blank line
};

struct answer_worker {
    void *scratch;
    uint64_t mention_count;
    struct buf text;
    struct strtab keys; // those from `answers.len` on are still to be searched
    ARRAY(struct hit_range) answers;
    ARRAY(struct hit) hits;
    ARRAY(struct waiting_mention) waiting;
    struct question *questions;
    struct topk *tops;
};

static const char *columns_of(const struct answerer *answerer)
{
    return answerer->columns ? answerer->columns : CANDIDATE_COLUMNS;
}

static void *start(void *context)
{
    const struct answering *answering = context;
    struct answer_worker *worker = NEW(struct answer_worker);
    worker->scratch = answering->answerer->start(answering->answerer->context);
    worker->questions = NEW_ARRAY(struct question, answering->questions_at_once);
    worker->tops = NEW_ARRAY(struct topk, answering->questions_at_once);
    return worker;
}

static void search_new_keys(const struct answering *answering, struct answer_worker *worker)
{
    size_t first = worker->answers.len, count = worker->keys.count - first;
    if (!count)
        return;
    for (size_t i = 0; i < count; i++) {
        topk_start(&worker->tops[i], answering->job->k, answering->job->min);
        worker->questions[i] =
            (struct question){strtab_key(&worker->keys, (uint32_t)(first + i)), &worker->tops[i]};
    }
    answering->answerer->search(answering->answerer->context, worker->scratch, worker->questions,
                                count);
    for (size_t i = 0; i < count; i++) {
        size_t found = worker->tops[i].hits.len;
        ARRAY_PUSH(worker->answers, (struct hit_range){worker->hits.len, found});
        ARRAY_RESERVE(worker->hits, worker->hits.len + found);
        for (size_t rank = 0; rank < found; rank++)
            worker->hits.items[worker->hits.len++] = worker->tops[i].hits.items[rank];
    }
}

static void add_rows(const struct answerer *answerer, struct answer_worker *worker,
                     struct waiting_mention mention, struct buf *out)
{
    struct hit_range answer = worker->answers.items[mention.key];
    worker->text.len = 0;
    buf_add_field(&worker->text, mention.line, '\t');
    if (answer.count)
        answerer->add_rows(answerer->context, worker->scratch, buf_span(&worker->text),
                           worker->hits.items + answer.first, answer.count, out);
    else
        ranked_add_none(out, buf_span(&worker->text), columns_of(answerer));
}

static void answer_waiting(const struct answering *answering, struct answer_worker *worker,
                           struct batch *batch)
{
    search_new_keys(answering, worker);
    for (size_t i = 0; i < worker->waiting.len; i++) {
        if (worker->waiting.items[i].key != STRTAB_NONE)
            add_rows(answering->answerer, worker, worker->waiting.items[i], &batch->out);
        if (answering->job->end_mark)
            buf_add_char(&batch->out, '\n');
        batch_answered(batch);
    }
    worker->waiting.len = 0;

    // Forget all answers at once when they grow large, so that memory stays flat.
    size_t remembered = worker->hits.len * sizeof(struct hit) + worker->keys.bytes.len +
                        worker->answers.len * 4 * sizeof(struct hit_range);
    if (remembered > REMEMBERED_BYTES_MOST || answering->answerer->numbered) {
        strtab_clear(&worker->keys);
        worker->answers.len = worker->hits.len = 0;
    }
}

static uint32_t add_key(const struct answerer *answerer, struct answer_worker *worker,
                        const struct record *mention)
{
    check_mention_length(mention);
    worker->mention_count++;
    worker->text.len = 0;
    answerer->add_key(answerer->context, worker->scratch, mention, &worker->text);
    return strtab_add(&worker->keys, buf_span(&worker->text));
}

static void answer_batch(void *context, void *scratch, struct batch *batch)
{
    const struct answering *answering = context;
    struct answer_worker *worker = scratch;
    for (struct record mention; chunk_next(&batch->chunk, &mention);) {
        uint32_t key =
            mention.fields ? add_key(answering->answerer, worker, &mention) : STRTAB_NONE;
        ARRAY_PUSH(worker->waiting, (struct waiting_mention){mention.line, key});
        if (worker->keys.count - worker->answers.len == answering->questions_at_once)
            answer_waiting(answering, worker, batch);
    }
    answer_waiting(answering, worker, batch);
}

static void finish(void *context, void *scratch)
{
    struct answering *answering = context;
    struct answer_worker *worker = scratch;
    answering->mention_count += worker->mention_count;
    answering->answerer->finish(answering->answerer->context, worker->scratch);
    for (size_t i = 0; i < answering->questions_at_once; i++)
        topk_release(&worker->tops[i]);
    buf_release(&worker->text);
    strtab_release(&worker->keys);
    free(worker->answers.items);
    free(worker->hits.items);
    free(worker->waiting.items);
    free(worker->questions);
    free(worker->tops);
    free(worker);
}

uint64_t answer_mentions(const struct answerer *answerer, const struct mention_job *job)
{
    struct stream mentions = job->mentions;
    mentions.keep_blank = job->end_mark;
    mentions.numbered = answerer->numbered;
    struct reader *reader = reader_open(mentions);
    if (reader_header(reader)) {
        buf_add_field(output_buf(), reader_header(reader)->line, '\t');
        ranked_add_header(output_buf(), SPAN(""), columns_of(answerer));
        if (job->end_mark)
            buf_add_char(output_buf(), '\n');
    }
    struct answering answering = {answerer, job, MAX(answerer->questions_at_once, 1), 0};
    struct map_job map = {
        .context = &answering,
        .batch_bytes = answerer->batch_bytes ? answerer->batch_bytes : BATCH_BYTES,
        .start = start,
        .each_batch = answer_batch,
        .finish = finish,
    };
    map_run(&map, reader, job->threads);
    reader_close(reader);
    return answering.mention_count;
}
