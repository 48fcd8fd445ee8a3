#include "run/map.h"

#include <pthread.h>

#include "io/output.h"

enum {
    DEFAULT_BATCH_BYTES = 256 << 10,
    HELD_BYTES_MOST = 8 << 20,
    RESULTS_PER_THREAD = 2
};

// What a batch made, waiting for its turn.
struct result {
    struct buf out, notes;
    bool ready;
};

struct map {
    const struct map_job *job;
    size_t threads;
    struct map_worker *workers;

    pthread_mutex_t input_lock; // guards the next four
    struct reader *reader;
    bool input_ended;
    size_t workers_started;
    uint64_t next_ticket;

    pthread_mutex_t turn_lock; // guards the rest
    pthread_cond_t turn_moved;
    uint64_t turn; // the ticket whose output is next
    struct result *results;
    size_t result_count;
};

struct map_worker {
    struct map *map;
    pthread_t thread;
    bool has_worked;
    void *scratch;
    uint64_t ticket;
    bool has_turn, is_taking;
    struct batch batch;
    size_t answered; // the bytes of batch.out that are whole answers
    struct buf notes;
};

// Waits until at most `lead` tickets are ahead of the worker's.
static void await_lead(struct map_worker *worker, size_t lead)
{
    struct map *map = worker->map;
    while (worker->ticket - map->turn > lead)
        pthread_cond_wait(&map->turn_moved, &map->turn_lock);
}

static void deliver(struct map_worker *worker, struct buf *out, struct buf *notes)
{
    const struct map_job *job = worker->map->job;
    worker->has_turn = true;
    if (notes->len)
        notes_write(buf_span(notes));
    if (job->consume)
        job->consume(job->context, buf_span(out));
    else
        output_write(buf_span(out));
    out->len = notes->len = 0;
    worker->has_turn = false;
}

// Waits for the worker's turn and passes on its whole answers, keeping the turn.
static void deliver_early(void *context)
{
    struct map_worker *worker = context;
    if (worker->has_turn)
        return;
    if (worker->is_taking) {
        const struct map_job *job = worker->map->job;
        worker->is_taking = false;
        job->each_batch(job->context, worker->scratch, &worker->batch);
        worker->answered = worker->batch.out.len;
    }
    pthread_mutex_lock(&worker->map->turn_lock);
    await_lead(worker, 0);
    pthread_mutex_unlock(&worker->map->turn_lock);
    worker->batch.out.len = worker->answered;
    worker->answered = 0;
    deliver(worker, &worker->batch.out, &worker->notes);
}

static void keep_note(void *context, struct span line)
{
    struct map_worker *worker = context;
    if (worker->has_turn)
        notes_write(line);
    else
        buf_add(&worker->notes, line);
}

void batch_answered(struct batch *batch)
{
    batch->worker->answered = batch->out.len;
    if (batch->out.len > HELD_BYTES_MOST)
        deliver_early(batch->worker);
}

static void swap(struct buf *a, struct buf *b)
{
    struct buf held = *a;
    *a = *b;
    *b = held;
}

// A batch that is early is left for whoever has the turn, so that its worker can go on.
static void hand_in(struct map_worker *worker)
{
    struct map *map = worker->map;
    worker->answered = 0;
    pthread_mutex_lock(&map->turn_lock);
    await_lead(worker, map->result_count - 1);
    if (worker->ticket != map->turn) {
        struct result *result = &map->results[worker->ticket % map->result_count];
        swap(&result->out, &worker->batch.out);
        swap(&result->notes, &worker->notes);
        result->ready = true;
        pthread_mutex_unlock(&map->turn_lock);
        return;
    }
    for (struct buf *out = &worker->batch.out, *notes = &worker->notes;;) {
        pthread_mutex_unlock(&map->turn_lock);
        deliver(worker, out, notes);
        pthread_mutex_lock(&map->turn_lock);
        struct result *next = &map->results[++map->turn % map->result_count];
        pthread_cond_broadcast(&map->turn_moved);
        if (!next->ready)
            break;
        next->ready = false;
        out = &next->out;
        notes = &next->notes;
    }
    pthread_mutex_unlock(&map->turn_lock);
}

static void *scratch_of(struct map_worker *worker)
{
    const struct map_job *job = worker->map->job;
    if (!worker->has_worked && job->start)
        worker->scratch = job->start(job->context);
    worker->has_worked = true;
    return worker->scratch;
}

static bool take_input(struct map_worker *worker)
{
    const struct map_job *job = worker->map->job;
    if (!job->take)
        return reader_take(worker->map->reader, &worker->batch.chunk,
                           job->batch_bytes ? job->batch_bytes : DEFAULT_BATCH_BYTES);
    void *scratch = scratch_of(worker);
    worker->is_taking = true;
    bool taken = job->take(job->context, scratch);
    worker->is_taking = false;
    return taken;
}

static void *work(void *argument);

// Each batch starts one more thread, so a small input pays for few.
static bool take_batch(struct map_worker *worker)
{
    struct map *map = worker->map;
    pthread_mutex_lock(&map->input_lock);
    worker->ticket = map->next_ticket++;
    bool taken = !map->input_ended && take_input(worker);
    map->input_ended = !taken;
    if (taken && map->workers_started < map->threads) {
        struct map_worker *next = &map->workers[map->workers_started];
        next->map = map;
        map->workers_started += pthread_create(&next->thread, NULL, work, next) == 0;
    }
    pthread_mutex_unlock(&map->input_lock);
    return taken;
}

static void *work(void *argument)
{
    struct map_worker *worker = argument;
    const struct map_job *job = worker->map->job;
    struct batch *batch = &worker->batch;
    batch->worker = worker;
    diag_divert(&(struct diversion){keep_note, deliver_early, worker});
    while (take_batch(worker)) {
        void *scratch = scratch_of(worker);
        if (job->each_batch)
            job->each_batch(job->context, scratch, batch);
        else
            for (struct record record; chunk_next(&batch->chunk, &record); batch_answered(batch))
                job->each_record(job->context, scratch, &record, &batch->out);
        hand_in(worker);
    }
    diag_divert(NULL);
    return NULL;
}

void map_run(const struct map_job *job, struct reader *reader, size_t threads)
{
    struct map map = {
        .job = job,
        .threads = threads,
        .workers = NEW_ARRAY(struct map_worker, threads),
        .input_lock = PTHREAD_MUTEX_INITIALIZER,
        .reader = reader,
        .workers_started = 1,
        .turn_lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_moved = PTHREAD_COND_INITIALIZER,
        .results = NEW_ARRAY(struct result, threads * RESULTS_PER_THREAD),
        .result_count = threads * RESULTS_PER_THREAD,
    };
    output_flush();
    map.workers[0].map = &map;
    work(&map.workers[0]);
    for (size_t i = 1; i < map.workers_started; i++)
        pthread_join(map.workers[i].thread, NULL);
    for (struct map_worker *worker = map.workers; worker < map.workers + threads; worker++) {
        if (worker->has_worked && job->finish)
            job->finish(job->context, worker->scratch);
        buf_release(&worker->batch.chunk.bytes);
        buf_release(&worker->batch.out);
        buf_release(&worker->notes);
    }
    for (size_t i = 0; i < map.result_count; i++) {
        buf_release(&map.results[i].out);
        buf_release(&map.results[i].notes);
    }
    free(map.results);
    free(map.workers);
}

struct numbering {
    const struct numbered_job *job;
    size_t taken;
};

// A task's number is its ticket.
static bool take_number(void *context, void *scratch)
{
    (void)scratch;
    struct numbering *numbering = context;
    return numbering->taken++ < numbering->job->count;
}

static void run_task(void *context, void *scratch, struct batch *batch)
{
    (void)scratch;
    const struct numbered_job *job = ((struct numbering *)context)->job;
    struct map_worker *worker = batch->worker;
    job->task(job->context, worker->ticket, (size_t)(worker - worker->map->workers), &batch->out);
}

static void consume_task(void *context, struct span out)
{
    const struct numbered_job *job = ((struct numbering *)context)->job;
    job->consume(job->context, out);
}

void map_numbered(const struct numbered_job *job, size_t threads)
{
    struct map_job tasks = {
        .context = &(struct numbering){.job = job},
        .take = take_number,
        .each_batch = run_task,
        .consume = job->consume ? consume_task : NULL,
    };
    map_run(&tasks, NULL, threads);
}
