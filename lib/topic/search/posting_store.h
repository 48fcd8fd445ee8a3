// The postings, lengths and titles of documents, in parts of a few megabytes. Once there is a
// second part, all wait in a temporary file, so memory does not grow with the corpus.
#pragma once

#include "io/temporary.h"
#include "topic/search/postings.h"

struct posting_store *posting_store_new(size_t words);
void posting_store_free(struct posting_store *store);

struct word_times {
    uint32_t word, times;
};

// `words` holds the document's word_times, one for each distinct word, and need not be aligned.
void posting_store_add(struct posting_store *store, uint32_t length, struct span words,
                       struct span title);
// Once, after the last document. Returns the number of parts.
size_t posting_store_close(struct posting_store *store);

// The rest is for a closed store. Each part numbers its documents from 0.
struct posting_part {
    const uint32_t *starts; // of each word's codes, and one more
    const uint32_t *lengths;
    const uint16_t *codes;
};

uint64_t posting_store_documents_with(const struct posting_store *store, uint32_t word);
// The part lasts until the next call.
struct posting_part posting_store_load(struct posting_store *store, size_t part);
// Replaces what `title` holds. Threads may call it at once.
void posting_store_title(const struct posting_store *store, size_t part, uint32_t document,
                         struct buf *title);
