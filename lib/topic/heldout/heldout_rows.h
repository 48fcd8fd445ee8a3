// What perplex and doc-topics make of a stream of tokenised documents.
#pragma once

#include "base/number.h"
#include "topic/heldout/heldout.h"

#define OPTION_AS_TOKENISED(target) \
    OPTION_FLAG(0, "as-is", target, "go on though the documents don't look tokenised")

struct heldout_job {
    const struct model *model; // it must have a prior
    struct heldout_settings settings;
    struct stream documents;
    struct score_format format;
    size_t threads;
    bool as_is;
    bool per_document, no_header; // perplex's
    bool weights;                 // doc-topics'
};

// A row of totals, or one for each document.
void write_perplexity(const struct heldout_job *job);
// Each document's labels, and its likeliest topic or all its weights.
void write_doc_topics(const struct heldout_job *job);
