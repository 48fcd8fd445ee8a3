#include "run/ordered.h"

#include "io/output.h"
#include "run/threads.h"

enum {
    SLOTS_PER_THREAD = 3
};

struct slot {
    struct buf out;
    bool ready;
};

struct ordering {
    const struct ordered_job *job;
    struct slot *slots;
    size_t slot_count;
    pthread_mutex_t lock; // guards `turn` and each `ready`
    pthread_cond_t turn_moved;
    size_t turn;
};

// With the lock held: passes on this turn's output, and any that has been waiting behind it.
static void pass_on(struct ordering *ordering)
{
    const struct ordered_job *job = ordering->job;
    for (struct slot *slot;
         (slot = &ordering->slots[ordering->turn % ordering->slot_count])->ready;) {
        pthread_mutex_unlock(&ordering->lock);
        if (job->consume)
            job->consume(job->context, buf_span(&slot->out));
        else
            output_write(buf_span(&slot->out));
        pthread_mutex_lock(&ordering->lock);
        slot->ready = false;
        ordering->turn++;
        pthread_cond_broadcast(&ordering->turn_moved);
    }
}

static void run_task(void *context, size_t number, size_t thread)
{
    struct ordering *ordering = context;
    struct slot *slot = &ordering->slots[number % ordering->slot_count];
    pthread_mutex_lock(&ordering->lock);
    while (number - ordering->turn >= ordering->slot_count)
        pthread_cond_wait(&ordering->turn_moved, &ordering->lock);
    pthread_mutex_unlock(&ordering->lock);
    // A copy, since neighbouring slots share a cache line.
    struct buf out = slot->out;
    out.len = 0;
    ordering->job->task(ordering->job->context, number, thread, &out);
    pthread_mutex_lock(&ordering->lock);
    *slot = (struct slot){out, .ready = true};
    if (number == ordering->turn)
        pass_on(ordering);
    pthread_mutex_unlock(&ordering->lock);
}

void ordered_run(const struct ordered_job *job, size_t threads)
{
    size_t slot_count = threads > 1 ? threads * SLOTS_PER_THREAD : 1;
    struct ordering ordering = {
        .job = job,
        .slots = NEW_ARRAY(struct slot, slot_count),
        .slot_count = slot_count,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .turn_moved = PTHREAD_COND_INITIALIZER,
    };
    parallel_for(threads, job->count, run_task, &ordering);
    for (size_t i = 0; i < slot_count; i++)
        buf_release(&ordering.slots[i].out);
    free(ordering.slots);
}
