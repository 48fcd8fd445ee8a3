// Counts the windows that hold each topic word, and each pair of words within a topic.
#pragma once

#include "topic/count/counts.h"
#include "topic/words/topics.h"
#include "topic/words/word_scan.h"

// Neither the topics nor the windows are kept.
struct cooc *cooc_new(const struct topic_set *topics, const struct window_list *windows,
                      size_t threads);
void cooc_free(struct cooc *cooc);
// Every token that matters, for refuse_raw_corpus.
const struct strtab *cooc_tokens(const struct cooc *cooc);

// One for each thread.
struct cooc_counter *cooc_counter_new(const struct cooc *cooc);
// A document's tokens, split by spaces and followed by BUF_SLACK readable bytes.
void cooc_count(struct cooc_counter *counter, struct span tokens);
// The same for a document whose words have been found. They have the topic set's numbers.
void cooc_count_hits(struct cooc_counter *counter, struct document_hits document);
// Adds a counter to the totals, and frees it.
void cooc_merge(struct cooc *cooc, struct cooc_counter *counter);
// Once, after the last merge.
void cooc_close(struct cooc *cooc);

// The totals: an array with an entry for each window, in their order. It lasts as long as `cooc`.
const struct counts *cooc_counts(const struct cooc *cooc);
