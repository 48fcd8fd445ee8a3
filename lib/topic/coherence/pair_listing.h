// Rows of scored pairs: labels, count, score and the two words.
#pragma once

#include "base/number.h"
#include "input/reader.h"
#include "topic/coherence/coherence.h"

struct pair_listing {
    const struct coherence *coherence;
    struct score_format format;
    size_t top_words; // of a topic
    size_t min_count; // of a pair, among all pairs
};

void list_topic_pairs(const struct pair_listing *listing, struct stream topics, size_t threads);
// Each pair that the counts have, in byte order.
void list_all_pairs(const struct pair_listing *listing, bool header, size_t threads);
