// Finds topic words in raw text: among its tokens, by their signs, and as trainers respell them.
//
// A respelling stands for a word only if the corpus never has the word as it is spelt, which is not
// known until the corpus ends. So its hits are told apart, and the caller decides afterwards.
#pragma once

#include "text/topic_word.h"
#include "topic/words/word_scan.h"

// `kinds` is by word, and is borrowed like the rules. With no rules the text holds tokens already,
// and only those are looked at. Threads share a locator.
struct word_locator *word_locator_new(const struct strtab *words, const enum topic_word_kind *kinds,
                                      const struct token_rules *rules);
void word_locator_free(struct word_locator *locator);
// Whether some document so far had the word as it is spelt.
bool word_locator_saw(const struct word_locator *locator, uint32_t word);

// One for each thread.
struct word_search *word_search_new(struct word_locator *locator);
void word_search_free(struct word_search *search);

// Takes a document's text and its tokens. The hit of a respelling has the word's number plus the
// number of words, and sets `has_respelt`. The hits last until the next call.
struct document_hits locate_words(struct word_search *search, struct span text, struct span tokens,
                                  bool *has_respelt);
