// One pass over a corpus on all threads, which hands each document's tokens to a stage.
#pragma once

#include "input/reader.h"
#include "text/tokenizer.h"

struct corpus_pass {
    // With rules, which must be loaded, the text is raw and is tokenised here. Without, it holds
    // tokens already, and unless `as_is` it is refused if it does not look so (see raw_corpus.h).
    const struct token_rules *rules;
    bool as_is;
    const struct strtab *wanted; // the tokens that matter to the check; NULL for all

    // As in a map_job, and all optional but `each_document`.
    void *context;
    size_t batch_bytes;
    void *(*start)(void *context);
    // `tokens` are split by spaces and followed by BUF_SLACK readable bytes. There may be none.
    void (*each_document)(void *context, void *scratch, const struct record *document,
                          struct span tokens, struct buf *out);
    void (*end_batch)(void *context, void *scratch, struct buf *out);
    void (*consume)(void *context, struct span out);
    void (*finish)(void *context, void *scratch);
};

// Returns the number of documents that have a token.
uint64_t corpus_pass_run(const struct corpus_pass *pass, struct reader *corpus, size_t threads);
