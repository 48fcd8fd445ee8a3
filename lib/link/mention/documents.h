// The documents that mentions come from (--docs), with the abbreviations that each defines.
#pragma once

#include "input/reader.h"
#include "link/mention/abbreviations.h"

struct document {
    struct buf text; // every field after the id, of all its records
    // The part of it that offsets count in: the last field of its first record.
    size_t body_start, body_len;
    struct abbreviations abbreviations;
};

// Makes `document`, which is zeroed or was held before, that of one record.
void document_hold(struct document *document, struct abbreviator *scratch,
                   const struct record *record, const struct terminology *terms);
void document_release(struct document *document);

static inline struct span document_body(const struct document *document)
{
    return (struct span){document->text.data + document->body_start, document->body_len};
}

// Empty when zeroed. Threads share it.
struct documents {
    const char *file_name;
    bool by_line; // they have no labels, so their line numbers name them
    struct strtab ids;
    ARRAY(struct document) list;
};

// A record's first label is its document's id, and all its other fields are text. Records with the
// same id are one document. One with no label is named by its line number.
void documents_load(struct documents *documents, struct stream stream,
                    const struct terminology *terms, size_t threads);
// The number of the document that the mention's first label names. Fails if there is none.
uint32_t document_of(const struct documents *documents, const struct record *mention);
// The mention with its document's abbreviations written out, as abbreviations_expand gives it.
// `document` may be STRTAB_NONE, and then `documents` NULL.
struct span mention_meaning(const struct documents *documents, uint32_t document,
                            struct abbreviator *scratch, struct span mention);
void documents_release(struct documents *documents);

static inline void check_mention_length(const struct record *mention)
{
    if (mention->text.len > NAME_BYTES_MOST)
        fail_at(mention->at, "the mention is longer than the limit of 64 KiB");
}

static inline struct span document_id(const struct record *record)
{
    return span_trim(record_field(record, 0));
}
