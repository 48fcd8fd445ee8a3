// A file of words, one a line. A space in a word becomes '_', as it does in a model.
#pragma once

#include "base/strtab.h"

// Adds the words to an empty table. If they are `numbered` by their lines, as a trainer's are, a
// repeat or a gap would shift the rest, and is refused.
void vocabulary_read(struct strtab *words, const char *path, bool numbered);

// As buf_add_field, for text that is followed by BUF_SLACK readable bytes. A copy of fixed length
// needs no call and no branch on the text's own.
static inline void buf_add_short_field(struct buf *out, struct span text, char end)
{
    char *at = buf_reserve(out, text.len + 1);
    memcpy(at, text.data, 32);
    if (text.len > 32)
        memcpy(at, text.data, text.len);
    at[text.len] = end;
    out->len += text.len + 1;
}

// Adds the word with '_' for each space, so that it stays one token.
void buf_add_word(struct buf *out, struct span word);
