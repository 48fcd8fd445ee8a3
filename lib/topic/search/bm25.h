// Ranks documents by BM25 for queries that are known before the corpus is read. It keeps only the
// postings of their words, and the lengths and titles of the documents in those.
#pragma once

#include "base/topk.h"
#include "topic/words/topics.h"
#include "topic/words/word_scan.h"

// The topics are the queries, and are borrowed.
struct bm25 *bm25_new(const struct topic_set *topics);
// The same for hits from word_locator.h: a word that no document has is searched as respelt.
struct bm25 *bm25_new_with_respellings(const struct topic_set *topics);
void bm25_free(struct bm25 *index);
// Every token that matters, for refuse_raw_corpus.
const struct strtab *bm25_tokens(const struct bm25 *index);

// One for each thread.
struct bm25_scanner *bm25_scanner_new(const struct bm25 *index);
// Adds to `found` what the index needs of a document. Its tokens are as word_scan takes them.
void bm25_scan(struct bm25_scanner *scanner, struct span title, struct span tokens,
               struct buf *found);
void bm25_scan_hits(struct bm25_scanner *scanner, struct span title, struct document_hits document,
                    struct buf *found);
// Takes what was found, in the order of the documents.
void bm25_add(struct bm25 *index, struct span found);
// Adds the scanner's totals, and frees it. One call at a time.
void bm25_merge(struct bm25 *index, struct bm25_scanner *scanner);

// Once, after the last merge and before any of the following.
void bm25_close(struct bm25 *index);
// The documents that have a token, and those that hold a word of the topics.
uint64_t bm25_documents(const struct bm25 *index);
uint64_t bm25_documents_with(const struct bm25 *index, uint32_t word);

// Finds the best k hits of as many topics from `first` on as fit in memory, and returns the topic
// after those.
size_t bm25_search(struct bm25 *index, size_t first, size_t k, size_t threads);
// Those of a topic of the last search, in order.
const struct topk *bm25_hits(const struct bm25 *index, size_t topic);
// Replaces what `title` holds, and returns that.
struct span bm25_title(const struct bm25 *index, struct hit hit, struct buf *title);
