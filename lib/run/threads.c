#include "run/threads.h"

#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/alloc.h"

size_t threads_available(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return (size_t)MIN(MAX(count, 1), THREADS_MOST);
}

struct loop {
    void (*task)(void *context, size_t number, size_t thread);
    void *context;
    size_t count;
    atomic_size_t next_number, next_thread;
};

static void *run_tasks(void *argument)
{
    struct loop *loop = argument;
    size_t thread = loop->next_thread++;
    for (size_t number; (number = loop->next_number++) < loop->count;)
        loop->task(loop->context, number, thread);
    return NULL;
}

void parallel_for(size_t threads, size_t count,
                  void (*task)(void *context, size_t number, size_t thread), void *context)
{
    struct loop loop = {.task = task, .context = context, .count = count};
    pthread_t others[THREADS_MOST];
    size_t started = 0;
    // If the system gives fewer threads, those that it gives do the work.
    while (started + 1 < MIN(threads, count) &&
           pthread_create(&others[started], NULL, run_tasks, &loop) == 0)
        started++;
    run_tasks(&loop);
    while (started)
        pthread_join(others[--started], NULL);
}
