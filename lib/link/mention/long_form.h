// Where, in the words before a short form, its long form starts.
#pragma once

#include "text/fold.h"

enum {
    SHORT_FORM_CHARACTERS_MOST = 10,
    INITIALLED_BYTES_LEAST = 3, // a shorter word, such as "of", lends no initial
    CLAUSE_WORDS_MOST = 15
};

// The last words of a text, back to the start of their clause or of the brackets that they are in.
// Spaces inside a pair of brackets split no words, so "poly(lactic acid)" is one.
struct clause {
    size_t count;
    const char *starts[CLAUSE_WORDS_MOST]; // the last word's first
    const char *end;
};

void clause_read(struct clause *clause, struct span before, size_t words_most);

// The last `count` words, from 1 up.
static inline struct span clause_words(const struct clause *clause, size_t count)
{
    return span_between(clause->starts[count - 1], clause->end);
}

// Tells where a long form starts when the letters don't.
struct name_lookup {
    // The longest name that ends where the clause does, or nothing.
    struct span (*longest)(void *context, const struct clause *clause);
    void *context;
    // Nobody has said that the short form is a mention. Its last digits need not be in the long
    // form, but "diabetes (SD)" defines nothing: its first letter must start a word.
    bool finds_mentions;
};

// Scratch memory, one for each thread; ready when zeroed.
struct long_form_finder {
    struct folder folder;
    struct buf letter;
};

// The last words of `before` that `short_form` stands for, or nothing. `names` may be NULL.
// Texts are as fold_text needs them.
struct span find_long_form(struct long_form_finder *finder, struct span short_form,
                           struct span before, const struct name_lookup *names);
void long_form_finder_release(struct long_form_finder *finder);

static inline bool is_opening_bracket(char byte)
{
    return byte == '(' || byte == '[';
}

static inline bool is_closing_bracket(char byte)
{
    return byte == ')' || byte == ']';
}
