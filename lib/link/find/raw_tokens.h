// Text as it was given, cut into tokens that know their place. Nothing is folded first, so offsets
// stay right; what follows from a token's bytes is worked out once for each distinct spelling.
#pragma once

#include "base/strtab.h"
#include "text/tokens.h"

// A word, a sign, or a character of a script without spaces.
struct raw_token {
    uint32_t start, end; // in bytes
    uint32_t spelling;
};

enum {
    SPELLING_NONE = 0 // the empty spelling, of the tokens that pad a text
};

// Tokens `first` up to, but without, `last`.
struct token_range {
    uint32_t first, last;
};

// One for each thread; ready when zeroed.
struct raw_tokens {
    struct span text;
    bool is_ascii;
    // TOKEN_PADDING tokens on both sides may be read. They are empty, and touch no other.
    struct raw_token *items;
    size_t count;

    struct strtab spellings; // numbered in the order first seen, so frequent ones lie together
    uint32_t era;            // changes when they are forgotten and numbered afresh

    ARRAY(struct raw_token) padded;
    ARRAY(struct word_key) keys; // by spelling
    uint32_t *recent;            // by a key's hash, the last spelling that had it
    struct cut_runs *runs;
    uint8_t *classes;
    struct splitter splitter;
    struct buf folded;
};

enum {
    TOKEN_PADDING = 4
};

// The text is as fold_text needs it.
void raw_tokens_read(struct raw_tokens *tokens, struct span text);
// The number of a spelling that need not be in the text.
uint32_t raw_tokens_number(struct raw_tokens *tokens, struct span spelling);
// Call it between texts, to keep memory flat.
void raw_tokens_tidy(struct raw_tokens *tokens);
// The spelling folded, with all hyphens and all apostrophes alike. It lasts until the next call.
struct span raw_tokens_fold(struct raw_tokens *tokens, uint32_t spelling);
// The tokens that lie within a part of the text, or reach into it.
struct token_range raw_tokens_within(const struct raw_tokens *tokens, struct span part);
void raw_tokens_release(struct raw_tokens *tokens);

static inline struct span token_text(const struct raw_tokens *tokens, struct token_range range)
{
    return span_between(tokens->text.data + tokens->items[range.first].start,
                        tokens->text.data + tokens->items[range.last - 1].end);
}

// A run is the letters, digits and characters outside ASCII that stand together.
static inline bool is_run_byte(char byte)
{
    return (uint8_t)byte >= 0x80 || is_ascii_digit(byte) || (uint8_t)((byte | 0x20) - 'a') < 26;
}

// Whether no space comes before the token.
static inline bool token_touches(const struct raw_token *token)
{
    return token[-1].end == token->start;
}
