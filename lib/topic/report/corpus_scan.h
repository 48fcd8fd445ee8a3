// The report's one pass over a corpus. Each document is tokenised and searched for the topics'
// words, which are counted and perhaps indexed; and the models may be asked for its topic.
#pragma once

#include "topic/count/cooc.h"
#include "topic/report/label_figures.h"
#include "topic/search/bm25.h"
#include "topic/words/word_locator.h"

struct corpus_scan {
    // Set these, then run it.
    const struct report_state *report;
    struct window_list windows;
    enum {
        INDEX_NONE,
        INDEX_TITLES,  // for search coherence
        INDEX_EXCERPTS // for people: the title, a tab and the start of the text
    } indexing;
    size_t title_field;           // or TITLE_NONE
    struct label_figures *labels; // or NULL

    struct cooc *cooc;
    struct bm25 *index; // closed
    struct word_locator *locator;
    uint64_t documents; // that have a token
    bool has_titles;    // some title has a word of letters alone, as no id or year has
    struct buf sample;  // the first lines
};

// Fails if no document has a token.
void corpus_scan_run(struct corpus_scan *scan, struct reader *corpus);
void corpus_scan_release(struct corpus_scan *scan);

// The windows that hold a word of the report's topics, in the first kind of window.
uint64_t corpus_scan_count(const struct corpus_scan *scan, uint32_t word);

// Whether the corpus has the word only as trainers respell it.
static inline bool corpus_scan_respelt(const struct corpus_scan *scan, uint32_t word)
{
    return !word_locator_saw(scan->locator, word) && corpus_scan_count(scan, word);
}
