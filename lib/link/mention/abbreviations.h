// The abbreviations that a document defines, and mentions with them written out.
#pragma once

#include "link/mention/long_form.h"
#include "link/terms/terminology.h"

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
    const struct terminology *terms;
    struct buf key, expanded;
    struct strtab acronyms;
    ARRAY(struct span) spellings; // of the acronyms, in the text
};

// Replaces `found` with what the text defines in brackets. Texts are as fold_text needs them.
void abbreviations_in_brackets(struct abbreviations *found, struct abbreviator *scratch,
                               struct span text, const struct name_lookup *names);
// The same, and also the acronyms that are the initials of a name in the text.
void abbreviations_find(struct abbreviations *found, struct abbreviator *scratch, struct span text,
                        const struct terminology *terms);
// The one whose short form this is, but for letter case and a plural s; or NULL.
const struct abbreviation *abbreviation_of(const struct abbreviations *known,
                                           struct abbreviator *scratch, struct span text);
// The result is the mention itself, or lasts until the scratch is next used.
struct span abbreviations_expand(const struct abbreviations *known, struct abbreviator *scratch,
                                 struct span mention);
void abbreviations_release(struct abbreviations *found);
void abbreviator_release(struct abbreviator *scratch);

// Of A to Z.
size_t count_capitals(struct span text);
