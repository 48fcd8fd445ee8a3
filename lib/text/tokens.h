// Text to tokens: runs of letters, marks and digits, folded, with '_' joining words into a phrase.
// In scripts written without spaces each character, with its marks, is a token.
#pragma once

#include "text/fold.h"

// One for each thread; ready when zeroed.
struct splitter {
    struct folder folder;
    bool segmented; // the text has spaces between its words in every script
    struct buf folded;
    uint8_t *classes;
};

// Adds the tokens, split by single spaces. The text is as fold_text needs it.
void split_tokens(struct splitter *splitter, struct span text, struct buf *out);
// True for a token that is a character of a script without spaces, and so only part of a word.
bool is_lone_letter(const struct splitter *splitter, struct span token);
void splitter_release(struct splitter *splitter);
