// The doc-search tool: a corpus and topics become hits.
#pragma once

#include "base/number.h"
#include "io/reader.h"

#define TITLE_NONE SIZE_MAX

struct doc_search_job {
    struct stream topics, corpus;
    const char *title_field;
    size_t top_words, top_hits;
    bool as_is;
    struct score_format format;
    size_t threads;
};

void doc_search(const struct doc_search_job *job);

// The position of the documents' title: the `chosen` field, else the one that the header calls so,
// else the last label. TITLE_NONE if they have no label. The input must not be empty.
size_t title_field_of(const struct reader *documents, const char *chosen);
