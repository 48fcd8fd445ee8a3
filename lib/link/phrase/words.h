// One folded word in the forms by which it is compared.
#pragma once

#include "base/buf.h"
#include "link/phrase/language.h"

// In any language, these negate just the word that follows.
#define PREFIX_NEGATIONS "non|非|无|無|不|未"

enum word_kind {
    WORD_PLAIN,
    WORD_NEGATION,
    // The next three are marks: short, but often all that tells two names apart.
    WORD_NUMBER,
    WORD_LETTER, // a Latin or Greek letter, or a unit of doses, so that "mg" is a rival of "g"
    WORD_SIGN,
    // The rest carry no meaning of their own.
    WORD_JOINING,
    WORD_CONJUNCTION
};

static inline bool is_mark(enum word_kind kind)
{
    return kind >= WORD_NUMBER && kind <= WORD_SIGN;
}

static inline bool is_content(enum word_kind kind)
{
    return kind < WORD_JOINING;
}

bool is_greek_letter(uint32_t code_point);
// Whether the folded word is a single Latin letter or the name of a Greek one.
bool is_one_letter(struct span form);

// Adds the word without accents, with a lone Greek letter spelt out, and in American spelling.
void add_plain_spelling(struct buf *out, struct span word);

// Adds the form of a word, a number or a sign, and tells its kind. Two have one form if they differ
// only as "tumours" and "tumor" do, or "II", "second" and "2.0". Other endings are kept.
enum word_kind add_word_form(struct buf *out, struct span word, const struct language *language);
