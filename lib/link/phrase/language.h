// The little that the linker needs to be told about a language. The rest it learns.
#pragma once

#include "base/span.h"

#define LANGUAGE_DEFAULT "english"

// Lists of folded words, split by '|'.
struct language {
    char name[24];            // as for stemmer_new, or "none"
    const char *conjunctions; // they make a list: "breast and ovarian cancer"
    const char *joining;      // articles and prepositions, which tell no names apart by themselves
    const char *negations;
    bool is_english; // then spellings, plurals and numbers in words are unified too
};

// By a name or an ISO 639 code, in any case. One that has no lists here keeps just its stemmer.
// False if the name is too long to be a language's.
bool language_find(struct language *language, struct span name);

static inline bool language_has_stems(const struct language *language)
{
    return strcmp(language->name, "none") != 0;
}
