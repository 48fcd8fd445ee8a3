// Words that look alike and mean otherwise, because of their prefixes: "hypotension" and
// "hypertension". Two prefixes are opposed if the terminology has several pairs of words that
// differ just by them, and such words seldom name one concept.
#pragma once

#include "link/rank/synonyms.h"

// For the lexicon, from its first `stem_count` stems. A few pairs of Greek and Latin need no
// learning, since a small terminology may have only one word of a pair.
struct flat_table opposed_prefixes(const struct word_pairs *same_concept,
                                   const struct lexicon *lexicon, uint32_t stem_count);
// Whether two stems go on alike after opposed prefixes.
bool are_opposites(const struct lexicon *lexicon, struct span a, struct span b);
