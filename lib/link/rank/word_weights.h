// How much each word tells, and which words are typical of each concept.
#pragma once

#include "link/rank/lexicon.h"

// The distinct bags of each concept.
struct concept_bags {
    struct groups named, known;
};

// Sets the lexicon's stem_facts, strange_weight and profiles. The names' stems come first.
void weigh_words(struct lexicon *lexicon, const struct concept_bags *bags, uint32_t stem_count,
                 uint32_t stems_in_names);
