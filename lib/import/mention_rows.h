// What the formats of annotated text share: the rows of documents or of mentions, and gold ids.
#pragma once

#include "import/job.h"

// A bar within an id is written so, since a plain one splits ids.
#define BROKEN_BAR "\xc2\xa6"
// Whether these ids start with that of a sequence variant, which may hold bars of either kind.
bool starts_with_variant(struct span ids);
// Each with a tab after it.
void row_add_offsets(struct buf *out, uint64_t start, uint64_t end);

struct mention_row {
    struct span doc;
    uint64_t start, end;
    struct span type;
    struct span ids; // as the file lists them
    struct span text;
};

struct mention_rows {
    const struct import_job *job;
    uint64_t mentions, kept;
    struct buf gold;
};

// Checks the options, and writes the header if one is asked for.
struct mention_rows mention_rows_start(const struct import_job *job);
// Each writes its row only if that is what --documents and --type ask for.
void mention_rows_add_document(const struct mention_rows *rows, struct span doc, struct span text);
void mention_rows_add(struct mention_rows *rows, const struct mention_row *mention);
void mention_rows_finish(struct mention_rows *rows);
