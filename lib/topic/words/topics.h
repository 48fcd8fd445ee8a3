// The topics stream: labels, then words, best first.
#pragma once

#include "base/strtab.h"
#include "input/reader.h"

enum {
    TOP_WORDS_DEFAULT = 10,
    TOP_WORDS_MOST = 100000
};

#define OPTION_TOPICS(target) OPTION_TEXT('t', "topics", "FILE", target, "the topics")
#define OPTION_TOP_WORDS(target) \
    OPTION_COUNT('n', "words", target, 1, TOP_WORDS_MOST, "use each topic's first N words (10)")

// Empties `words`, then adds the first `most` distinct ones of a topic's text, in their order.
void topic_words(struct span text, size_t most, struct strtab *words);

// A whole topics stream in memory, for tools that need all of it before the corpus.
// Empty when zeroed.
struct topic_set {
    struct strtab words; // of all topics
    ARRAY(struct topic_entry) topics;
    ARRAY(uint32_t) word_ids;
    struct buf lines;
    struct buf header;      // to be written, without its newline; or empty
    struct buf label_names; // from the header, each with a tab; or empty
};

struct topic_entry {
    size_t line_start, labels_len, line_len; // in `lines`
    size_t first_word, word_count;           // in `word_ids`
    struct place at;
};

// Fails if the stream has no topic.
void topic_set_read(struct topic_set *set, struct stream stream, size_t top_words);
// `labels` has a tab after each field.
void topic_set_add(struct topic_set *set, struct span labels, struct span text, struct place at,
                   size_t top_words);
void topic_set_release(struct topic_set *set);

static inline struct span topic_line(const struct topic_set *set, const struct topic_entry *topic)
{
    return (struct span){set->lines.data + topic->line_start, topic->line_len};
}

// Each with its tab.
static inline struct span topic_labels(const struct topic_set *set, const struct topic_entry *topic)
{
    return (struct span){set->lines.data + topic->line_start, topic->labels_len};
}

static inline struct span topic_text(const struct topic_set *set, const struct topic_entry *topic)
{
    return span_skip(topic_line(set, topic), topic->labels_len);
}

static inline const uint32_t *topic_word_ids(const struct topic_set *set,
                                             const struct topic_entry *topic)
{
    return set->word_ids.items + topic->first_word;
}
