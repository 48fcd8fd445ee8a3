// Parses the rows of counts on all threads, and hands them on in order. Nearly all are "followers":
// pairs with the window and first word of the line before, whose second word is all that is new.
#pragma once

#include <stdatomic.h>

#include "base/strtab.h"
#include "input/reader.h"

struct follower {
    struct span word;
    uint32_t number; // of the word, if a worker has found it in `known`; else STRTAB_NONE
    uint64_t count;
};

struct count_row_sink {
    void *context;
    void (*row)(void *context, const struct record *record); // any other row, unchecked
    void (*follower)(void *context, struct follower follower, struct place at);
    // Looking words up is most of the work. Once the sink sets `known`, which must not change
    // again, the workers do that for the rows of the named window.
    const struct strtab *_Atomic known;
    struct span window;
};

void count_rows_read(struct reader *reader, struct count_row_sink *sink, size_t threads);
