// Says why a topic word may have been looked for in vain.
#pragma once

#include "base/buf.h"

// The end of a message about a word, which is empty unless tokenize would change the word.
// The word is followed by BUF_SLACK readable bytes.
const char *tokenize_hint(struct span word);
