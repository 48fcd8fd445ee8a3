// The titles of documents.
#pragma once

#include "input/reader.h"

#define TITLE_NONE SIZE_MAX
// A cause for unscored_add.
#define NO_TITLES "has hits with ids or numbers for titles"

// The position of the documents' title: the `chosen` field, else the one that the header calls so,
// else the last label. TITLE_NONE if they have no label. The input must not be empty.
size_t title_field_of(const struct reader *documents, const char *chosen);
// True for an id or a number, which has digits in every word.
bool is_id(struct span label);
// A title has one, and an id such as doc-12 or a year has none. Punctuation may stand around it.
bool has_word_of_letters(struct span label);
