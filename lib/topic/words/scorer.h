// What the scorers share: the topics stream is written again, with a score before the words.
#pragma once

#include "base/number.h"
#include "input/reader.h"
#include "topic/words/topics.h"

struct scorer {
    const char *column; // its name in a header
    size_t top_words;
    bool is_sum;        // a short topic's score is not comparable with the others', which is noted
    size_t batch_bytes; // of topics, for a thread at a time; 0 suits a quick score
    void *context;
    // Called from any thread, with the topic's words in order. NaN is NA, and the caller says why.
    double (*score)(void *context, const struct record *topic, const struct strtab *words);
};

void score_topic_stream(const struct scorer *scorer, struct stream topics,
                        struct score_format format, size_t threads);

// The rows and the header, for a tool that reads its topics in another way.
void scored_row_add(struct buf *out, struct span labels, double score, struct span words,
                    struct score_format format);
void scored_header_add(struct buf *out, struct span labels, const char *column, struct span words);
// For a score that is a sum. Says nothing of a topic that has all its words.
void note_short_topic(struct place at, size_t words, size_t top_words);
