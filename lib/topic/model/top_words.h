// Each topic's most likely words.
#pragma once

#include "topic/model/model.h"

struct top_words {
    struct buf text;
    size_t *starts; // [topic], and the end
};

// At most `count` words a topic, and none of weight 0. Ties go to the word that the topic lists
// first, and then to the words that it doesn't list, in the model's order.
void top_words_init(struct top_words *top, const struct model *model, size_t count);
void top_words_release(struct top_words *top);

// Best first, split by spaces.
static inline struct span top_words_of(const struct top_words *top, uint32_t topic)
{
    return span_between(top->text.data + top->starts[topic],
                        top->text.data + top->starts[topic + 1]);
}
