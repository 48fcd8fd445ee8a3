// link-text: each document's mentions, linked with that document as their context.
#pragma once

#include "base/number.h"
#include "link/find/find_stream.h"
#include "link/rank/linker.h"

struct text_linking {
    const struct linker *linker;
    bool answers_only; // the first candidate, and any other that is an answer; else:
    size_t k;          // or TOPK_ALL
    double min;        // or -inf
    struct score_format format;
};

// Runs the job with a writer of candidates.
void link_text(const struct text_linking *linking, struct find_job job);
