// The fast scan of tokenised text for wanted words. A word a_b also matches the tokens a b.
//
//     for (word_scan_start(&scan, finder, text); word_scan_next(&scan);)
//         for (size_t i = 0; i < scan.hit_count; i++)
//             use(scan.hits[i].word);
#pragma once

#include "simd/word_kernels.h"

// Hits carry the words' numbers in `words`, which is copied. Threads share a finder.
struct word_finder *word_finder_new(const struct strtab *words);
// The same, matching whole tokens only.
struct word_finder *word_finder_new_literal(const struct strtab *words);
void word_finder_free(struct word_finder *finder);
// The words, then the parts of phrases: every token that matters, for refuse_raw_corpus.
const struct strtab *word_finder_tokens(const struct word_finder *finder);

// All the hits of a document, in the order of their last tokens.
struct document_hits {
    const struct word_hit *hits;
    size_t count;
    uint32_t tokens; // in the document
};

// One for each thread; ready when zeroed. Its memory does not grow with the text.
struct word_scan {
    const struct word_hit *hits; // in the piece just scanned, in the order of their last tokens
    size_t hit_count;
    uint32_t tokens; // in the text so far
    struct span rest;

    const struct word_finder *finder;
    ARRAY(struct word_hit) found, with_phrases;
};

// Tokens are split by spaces. The text is under 4 GiB, and followed by BUF_SLACK readable bytes.
static inline void word_scan_start(struct word_scan *scan, const struct word_finder *finder,
                                   struct span text)
{
    scan->finder = finder;
    scan->rest = text;
    scan->hit_count = scan->found.len = scan->tokens = 0;
}

// Scans the next piece, of some kilobytes; false when none is left.
bool word_scan_next(struct word_scan *scan);
void word_scan_release(struct word_scan *scan);
