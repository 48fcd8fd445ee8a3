// A phrase as the linker sees it: its words, numbers and signs in order, each with its kind and
// with whether it is negated. Runs of letters and of digits are words of their own, so "COX2" is
// "COX-2". Letter case is left to those who have the text.
#pragma once

#include "base/strtab.h"
#include "link/phrase/words.h"
#include "text/fold.h"

// What is known of one way to write a word.
struct word_type {
    uint32_t form, stem; // among the phraser's `spellings`
    enum word_kind kind;
    // The caller may note its own numbers for the form and the stem here. They start as zeros.
    bool is_noted;
    uint32_t noted_form, noted_stem;
};

struct phrase_word {
    uint32_t type;
    bool negated;     // it follows "non", or "without" in the same clause
    bool after_break; // a comma, a bracket or the like comes before it
};

// One for each thread. It remembers the words that it has seen, up to a limit.
struct phraser {
    struct language language;
    struct stemmer *stemmer; // NULL if the language has none
    struct folder folder;
    struct buf unfolded, folded, joined, form;
    struct strtab seen, spellings;
    ARRAY(struct word_type) types;   // by word seen
    ARRAY(struct phrase_word) words; // of the last phrase
};

// An unknown language is bad usage.
void phraser_init(struct phraser *phraser, const struct language *language);
void phraser_release(struct phraser *phraser);

// Fills in `words` and `folded`, the text as fold_name gives it. The text is as fold_text needs it.
// One with no content word, such as "AND" or "?", is a single plain word, and an empty one none.
void phrase_read(struct phraser *phraser, struct span text);

// These last until the next phrase is read.
static inline struct word_type *phrase_type(const struct phraser *phraser, size_t word)
{
    return &phraser->types.items[phraser->words.items[word].type];
}

static inline struct span type_form(const struct phraser *phraser, const struct word_type *type)
{
    return strtab_key(&phraser->spellings, type->form);
}

static inline struct span type_stem(const struct phraser *phraser, const struct word_type *type)
{
    return strtab_key(&phraser->spellings, type->stem);
}
