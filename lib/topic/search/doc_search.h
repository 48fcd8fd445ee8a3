// The doc-search tool: a corpus and topics become hits.
#pragma once

#include "run/cli.h"

#define TITLE_NONE SIZE_MAX

struct doc_search_job {
    const char *topics_path;
    const char *title_field;
    size_t top_words, top_hits;
    bool as_is;
};

void doc_search(const struct doc_search_job *job, const struct cli *cli);

// The position of the documents' title: the `chosen` field, else the one that the header calls so,
// else the last label. TITLE_NONE if they have no label. The input must not be empty.
size_t title_field_of(const struct reader *documents, const char *chosen);
