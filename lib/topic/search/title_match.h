// Search coherence: a topic's words, counted in the titles of its hits.
#pragma once

#include "text/tokenizer.h"

#define TITLE_MATCH_COLUMN "title_match"

// One for each thread. The rules must be loaded. `respelt`, unless it is NULL, holds the words
// that match as trainers respell a title; it is borrowed.
struct title_matcher *title_matcher_new(const struct token_rules *rules, size_t top_words,
                                        const struct strtab *respelt);
void title_matcher_free(struct title_matcher *matcher);
// Sets the topic, and returns its number of words. It may hold stems or the forms that they came
// from. Texts are as fold_text needs them.
size_t title_matcher_start(struct title_matcher *matcher, struct span words);
// The number of distinct topic words in the title.
size_t title_matcher_count(struct title_matcher *matcher, struct span title);
