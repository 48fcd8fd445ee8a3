// Threads for work that is not a stream.
#pragma once

#include <pthread.h>
#include <stddef.h>

enum {
    THREADS_MOST = 1024
};

// The CPUs that this process may use.
size_t threads_available(void);

// Calls `task` once for each number below `count`, in any order, and waits for all.
// `thread` is below `threads`, for indexing scratch memory.
void parallel_for(size_t threads, size_t count,
                  void (*task)(void *context, size_t number, size_t thread), void *context);
