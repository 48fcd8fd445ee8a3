// Turns names, best first, into a candidate row each. A deep search writes millions of these.
#pragma once

#include "base/number.h"
#include "base/topk.h"
#include "link/terms/terminology.h"

// Scratch memory; ready when zeroed.
struct name_rows {
    struct buf rank, score;
};

// `mention` has a tab after each field, and lies in a buf.
void name_rows_write(struct name_rows *rows, const struct terminology *terms,
                     const struct hit *hits, size_t count, struct span mention,
                     struct score_format format, struct buf *out);
void name_rows_release(struct name_rows *rows);
