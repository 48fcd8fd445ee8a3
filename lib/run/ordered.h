// Numbered tasks on several threads, whose output is passed on in the order of their numbers.
#pragma once

#include "base/buf.h"

struct ordered_job {
    void *context;
    size_t count;
    // Must not fail on bad data. `thread` is below `threads`, for indexing scratch memory.
    void (*task)(void *context, size_t number, size_t thread, struct buf *out);
    // Optional. Takes each task's output, one call at a time, in place of standard output.
    void (*consume)(void *context, struct span out);
};

void ordered_run(const struct ordered_job *job, size_t threads);
