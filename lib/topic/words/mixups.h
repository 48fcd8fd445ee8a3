// Topics and documents are both lines of words, so only their shapes show that they were mixed up.
#pragma once

#include "io/reader.h"

// Of the first lines of a stream. Ready when zeroed.
struct line_shapes {
    size_t lines, repeating; // the second have some word twice
    size_t fewest_words, most_words;
};

void line_shapes_add(struct line_shapes *shapes, struct span text);
// Fails if the topics look like documents and the corpus, still unread, like topics.
void refuse_swapped(const struct line_shapes *topics, struct reader *corpus);
// Fails if some, but not all, of the corpus's files look like more topics, as after -t *.tsv.
void refuse_topics_in_corpus(const struct line_shapes *topics, struct stream corpus);
