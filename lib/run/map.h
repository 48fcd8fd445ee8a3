// The ordered parallel map. A worker takes the whole lines that are available, and a ticket.
// Output, notes and failures come out in ticket order, so they never depend on the threads, and
// each batch is answered at once, so a tool works as a coprocess.
#pragma once

#include "input/reader.h"

struct batch {
    struct chunk chunk;
    struct buf out; // whole lines, or any bytes for a job with `consume`
    struct map_worker *worker;
};

struct map_job {
    void *context;
    // Input for each batch: about a millisecond or more of work. 0 gives 256 KiB.
    size_t batch_bytes;
    // Optional. Makes a thread's scratch memory, before its first batch.
    void *(*start)(void *context);
    // Optional, in place of a reader. Moves the next input into the scratch memory, one call at a
    // time; false at the end. If it fails, `each_batch` still answers what it has moved.
    bool (*take)(void *context, void *scratch);
    // One of these two. A batch's records all stay valid until `each_batch` returns.
    void (*each_record)(void *context, void *scratch, const struct record *record, struct buf *out);
    void (*each_batch)(void *context, void *scratch, struct batch *batch);
    // Optional. Takes what the workers wrote, in input order and one call at a time, in place of
    // standard output.
    void (*consume)(void *context, struct span out);
    // Optional. Merges and frees one thread's scratch, on the calling thread, after all input.
    void (*finish)(void *context, void *scratch);
};

void map_run(const struct map_job *job, struct reader *reader, size_t threads);

// For `each_batch`: says that `out` ends after a whole answer. It is passed on if a later record
// fails, or now if it has grown large.
void batch_answered(struct batch *batch);

// The same map over numbered tasks, whose output is passed on in the order of their numbers.
struct numbered_job {
    void *context;
    size_t count;
    // `thread` is below `threads`, for indexing scratch memory.
    void (*task)(void *context, size_t number, size_t thread, struct buf *out);
    // Optional, as in a map_job.
    void (*consume)(void *context, struct span out);
};

void map_numbered(const struct numbered_job *job, size_t threads);
