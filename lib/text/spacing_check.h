// Refuses Chinese, Japanese or Thai text that a segmenter has split into words, unless the rules
// say what to do with it: split further, 京都 would match within 東京都.
#pragma once

#include <pthread.h>

#include "io/record.h"
#include "text/tokenizer.h"

// Ready when zeroed; threads share it.
struct spacing_check {
    pthread_mutex_t lock;
    ARRAY(struct file_spacing) files;
};

// Takes note of a document, if it is in its file's sample.
void spacing_check_add(struct spacing_check *check, const struct token_rules *rules,
                       const struct record *document);
// After the last document: judges each file, and frees what the check holds.
void spacing_check_finish(struct spacing_check *check);
