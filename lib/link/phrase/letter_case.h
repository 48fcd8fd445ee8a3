// What folding loses: the capitals of a text. Only A to Z are looked at.
#pragma once

#include "base/buf.h"

enum case_clash {
    CASE_UNSEEN,
    CASE_AGREES,
    CASE_INITIAL_DIFFERS, // only in first letters, as at the start of a sentence or in a title
    CASE_DIFFERS
};

// Compares each word of the name with the mention's words that start with it: "CAT" with "cats".
enum case_clash compare_case(struct span mention, struct span name);

// If the text is just single capitals with points or hyphens, as "A-T" and "U.S.A." are, adds them
// without those.
bool join_initials(struct span text, struct buf *out);
// Takes the next run of letters off `rest`, with what comes before it.
bool next_letters(struct span *rest, struct span *letters);
// Where a symbol in capitals ends and a letter joined to it starts, or the reverse, as in "TNFa",
// "IFNgamma" and "kB". Otherwise 0.
size_t joined_letter_at(struct span letters);
