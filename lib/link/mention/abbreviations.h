// The abbreviations that a document defines, and mentions with them written out.
#pragma once

#include "link/mention/long_form.h"

struct abbreviation {
    struct span short_form, long_form; // in the document's text
};

// Empty when zeroed. The first definition of a short form stands.
struct abbreviations {
    struct strtab folded; // the short forms
    ARRAY(struct abbreviation) list;
};

// Scratch memory, one for each thread; ready when zeroed.
struct abbreviator {
    struct long_form_finder finder;
    struct buf key, expanded;
    struct strtab acronyms;
    ARRAY(struct span) spellings; // of the acronyms, in the text
};

// Texts are as fold_text needs them. The terminology tells where a long form starts when the
// letters don't.
void abbreviations_find(struct abbreviations *found, struct abbreviator *scratch, struct span text,
                        const struct terminology *terms);
// The result is the mention itself, or lasts until the scratch is next used.
struct span abbreviations_expand(const struct abbreviations *known, struct abbreviator *scratch,
                                 struct span mention);
void abbreviations_release(struct abbreviations *found);
void abbreviator_release(struct abbreviator *scratch);

// Of A to Z.
size_t count_capitals(struct span text);
