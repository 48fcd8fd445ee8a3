// NFKC and case folding. Input is valid UTF-8 followed by BUF_SLACK readable bytes, as a record's
// fields and a buf's bytes are.
#pragma once

#include "base/buf.h"

// One for each thread; ready when zeroed. It remembers how each character folds.
struct folder {
    bool keep_case;
    uint64_t *known;
};

void fold_text(struct folder *folder, struct span text, struct buf *out);
// As names and mentions are compared: also trims white space and collapses its runs.
void fold_name(struct folder *folder, struct span text, struct buf *out);
void folder_release(struct folder *folder);
