// Says why a topic word may have been looked for in vain.
#pragma once

#include "base/buf.h"

// For unscored_add. The word is followed by BUF_SLACK readable bytes.
const char *missing_cause(struct span word);
// The end of a message about a word, which is empty unless tokenize would change the word.
const char *tokenize_hint(struct span word);
