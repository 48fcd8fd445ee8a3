// Where the known mentions lie in their documents: what a finder is trained on.
#pragma once

#include "link/mention/documents.h"

struct known_span {
    uint32_t document;
    uint32_t start, end; // in bytes of the document's body
};

// Set the documents, and zero the rest.
struct known_spans {
    const struct documents *documents; // with NULL, no span is kept
    ARRAY(struct known_span) list;
    bool has_started;
    size_t start_field; // 0 if the mentions have no offsets
    // For each document that has a mention: the byte of each code point, and of its end.
    struct code_point_map *maps;
};

// Takes a known mention. The first one tells whether they have offsets, and in which fields.
// Fails, and names the likely cause, if the text is not at its offsets.
void known_spans_add(struct known_spans *spans, const struct record *mention);
void known_spans_release(struct known_spans *spans);
