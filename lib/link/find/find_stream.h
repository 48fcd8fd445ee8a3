// Documents in, a row or more for each of their mentions out: find-mentions, and link-text's frame.
#pragma once

#include "input/reader.h"
#include "link/terms/terminology.h"

// Writes rows in place of the mentions' own. All but `start` and `finish` are called from any
// thread, with that thread's scratch.
struct mention_writer {
    void *context;
    void (*add_header)(struct buf *out, struct span fields);
    void *(*start)(void *context);
    // Before the mentions of a document that has any.
    void (*start_document)(void *context, void *scratch, const struct record *document);
    // `fields` are the mention's, with a tab after each, and lie in a buf.
    void (*add_rows)(void *context, void *scratch, struct span fields, struct span text,
                     struct buf *out);
    void (*finish)(void *context, void *scratch);
};

struct find_job {
    const struct terminology *terms;
    struct stream documents;
    bool end_mark;
    size_t threads;
    const struct mention_writer *writer; // or NULL
};

void find_stream(const struct find_job *job);
