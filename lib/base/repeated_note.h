// A note that many records may earn. It is written once, for the earliest of them, with a count.
#pragma once

#include <pthread.h>

#include "base/buf.h"

// Ready when zeroed. Threads share it.
struct repeated_note {
    pthread_mutex_t lock;
    uint64_t count;
    struct place at;
    struct buf text;
};

void repeated_note_add(struct repeated_note *note, struct place at, const char *format, ...)
    PRINTF_LIKE(3);
// Writes it, if it was ever added to, and frees its memory.
void repeated_note_tell(struct repeated_note *note);
