// A file of words: one a line, gensim's text dictionary, or JSON. A space in a word becomes '_', as
// it does in a model.
#pragma once

#include "base/strtab.h"

// Adds the words to an empty table. If they are `numbered`, as a trainer's are, a
// repeat or a gap would shift the rest, and is refused.
void vocabulary_read(struct strtab *words, const char *path, bool numbered);

// Writes `text` and `end`, and returns what follows. Both the text and the room for it have a
// buffer's slack, so most copies have one length, and need no call.
static inline char *put_short_field(char *out, struct span text, char end)
{
    memcpy(out, text.data, 32);
    if (text.len > 32)
        memcpy(out, text.data, text.len);
    out[text.len] = end;
    return out + text.len + 1;
}

// Adds the word with '_' for each space, so that it stays one token.
void buf_add_word(struct buf *out, struct span word);
