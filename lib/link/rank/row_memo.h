// Remembers the rows that a reading has before its document is consulted. Running text uses the
// same mentions in one document after another, and finding their rows is most of the cost of
// linking.
#pragma once

#include "base/strtab.h"

// One for each thread; empty when zeroed. It forgets everything when it grows large.
struct row_memo {
    struct strtab texts;
    ARRAY(size_t) starts; // by text
    ARRAY(uint32_t) words;
};

// Starts the text's record, to which row_memo_put adds. The text must be new.
void row_memo_start(struct row_memo *memo, struct span text);
// `size` is a multiple of 4. Zeros, which most features are, take next to no room.
void row_memo_put(struct row_memo *memo, const void *data, size_t size);
// The text's record, or NULL.
const uint32_t *row_memo_find(const struct row_memo *memo, struct span text);
// Reads what one row_memo_put added, and moves on past it.
void row_memo_get(const uint32_t **record, void *data, size_t size);
void row_memo_release(struct row_memo *memo);
