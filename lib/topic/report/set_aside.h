// Documents that have a respelling of a topic word wait here, as their hits, until the corpus ends
// and it is known which respellings count. Past a few megabytes they wait in a temporary file.
#pragma once

#include <pthread.h>

#include "io/temporary.h"
#include "topic/count/cooc.h"
#include "topic/words/word_locator.h"

// Empty when zeroed; threads share it.
struct set_aside {
    pthread_mutex_t lock;
    struct buf block; // the latest documents
    struct temporary file;
    ARRAY(uint64_t) block_ends; // in the file
};

void set_aside_add(struct set_aside *aside, struct document_hits document);
// Counts the documents, and frees them.
void set_aside_count(struct set_aside *aside, const struct word_locator *locator, struct cooc *cooc,
                     size_t threads);
