// Refuses a corpus that was not tokenised, where scores would be plausible and wrong.
#pragma once

#include "base/strtab.h"
#include "io/record.h"
#include "text/tokens.h"

// One for each thread; ready when zeroed.
struct raw_corpus_check {
    struct splitter splitter;
    struct buf tokens;
};

void raw_corpus_inspect(struct raw_corpus_check *check, const struct record *document,
                        const struct strtab *words);
void raw_corpus_check_release(struct raw_corpus_check *check);

// Fails if a token near the start is not among `words`, but tokenize would find one of them in it.
// With NULL, every word is wanted.
static inline void refuse_raw_corpus(struct raw_corpus_check *check, const struct record *document,
                                     const struct strtab *words)
{
    if (document->offset < SAMPLE_BYTES)
        raw_corpus_inspect(check, document, words);
}
