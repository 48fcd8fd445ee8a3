// Makes a lexicon of a terminology's names and of known mentions.
#pragma once

#include "link/rank/concepts.h"
#include "link/rank/lexicon.h"

// A text that was used for a concept, or for a ghost, whose number is past the terminology's.
struct known_phrase {
    struct span text; // as fold_text needs it
    uint32_t concept;
    uint32_t source; // its document, numbered: repeats within one are no fresh evidence
};

struct lexicon_input {
    const struct terminology *terms;
    const struct concepts *concepts;
    const struct known_phrase *known;
    size_t known_count;
    struct language language;
};

// If there are known phrases, `entry_of_known` gets the entry of each.
void lexicon_build(struct lexicon *lexicon, const struct lexicon_input *input,
                   uint32_t *entry_of_known, size_t threads);
