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
bool is_written_without_spaces(uint32_t code_point);
void splitter_release(struct splitter *splitter);

// A check of how a corpus was tokenised looks at the documents that start this early in a file.
#define SAMPLE_BYTES ((uint64_t)256 << 10)
// As much of such a document as it looks at.
struct span sampled_text(struct span text);
