// The doc-search tool: a corpus and topics become hits.
#pragma once

#include "base/number.h"
#include "input/reader.h"

struct doc_search_job {
    struct stream topics, corpus;
    const char *title_field;
    size_t top_words, top_hits;
    bool as_is;
    struct score_format format;
    size_t threads;
};

void doc_search(const struct doc_search_job *job);
