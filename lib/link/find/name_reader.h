// A text's tokens as the words of a name trie, and the names that start at them.
#pragma once

#include "link/find/name_trie.h"
#include "link/find/raw_tokens.h"

// What the trie knows of a spelling.
struct name_word {
    uint32_t word; // or STRTAB_NONE
    uint32_t node; // of the names that start with it
    uint32_t bits; // a name may start at a token if its `next_bits` meet the next one's `bits`
    uint32_t next_bits;
    enum {
        TOKEN_IS_WORD,
        TOKEN_IS_S, // the word that an apostrophe makes a possessive
        TOKEN_IS_OPENING,
        TOKEN_IS_HYPHEN,
        TOKEN_IS_APOSTROPHE,
        TOKEN_IS_SIGN
    } kind;
};

// A walk down the trie, which has reached `node` by the tokens before `at`.
struct walk {
    uint32_t node, at;
};

// A text's tokens, and their words in one trie. One for each thread; ready when zeroed.
struct name_reader {
    struct raw_tokens tokens;
    ARRAY(struct name_word) words; // by spelling
    uint32_t era;
    ARRAY(struct walk) branches; // still to be followed
    struct folder cased;
    struct buf scratch, closed;
};

void name_reader_read(struct name_reader *reader, const struct name_trie *trie, struct span text);
// The end of the longest name that starts at this token, or 0.
uint32_t longest_name_at(struct name_reader *reader, const struct name_trie *trie, uint32_t first);
void name_reader_release(struct name_reader *reader);

// The spelling as the trie's words are: folded, and in plain spelling. It lasts until the next
// call.
struct span plain_word(struct name_reader *reader, uint32_t spelling);
// The words end to end, in their own case. They last as long.
struct span cased_letters(struct name_reader *reader, struct token_range range);
// Whether what stands before the token makes a name there another: "0.5 mg", "non-Hodgkin
// lymphoma".
bool is_rest_of_word(const struct name_reader *reader, uint32_t first);
// Whether the token is a hyphen that may count as nothing, as in "auto-immune" but not "1-2".
bool may_close_up(const struct name_reader *reader, uint32_t at);

static inline const struct name_word *name_word_at(const struct name_reader *reader, size_t token)
{
    return &reader->words.items[reader->tokens.items[token].spelling];
}

// False for most tokens at which no name starts.
static inline bool name_may_start(const struct name_reader *reader, size_t token)
{
    bool is_half = name_word_at(reader, token + 2)->kind == TOKEN_IS_HYPHEN;
    return name_word_at(reader, token)->next_bits &
           (name_word_at(reader, token + 1)->bits | (is_half ? BIT_OF_HALF : 0U));
}

static inline bool is_word(const struct name_reader *reader, size_t token)
{
    return name_word_at(reader, token)->kind <= TOKEN_IS_S;
}

// Passes over the 's of "Crohn's" and the apostrophe of "Graves'".
static inline uint32_t skip_possessive(const struct name_reader *reader, uint32_t at)
{
    const struct raw_token *token = &reader->tokens.items[at];
    if (name_word_at(reader, at)->kind != TOKEN_IS_APOSTROPHE || !token_touches(token))
        return at;
    if (name_word_at(reader, at + 1)->kind == TOKEN_IS_S && token_touches(token + 1))
        return at + 2;
    return at + ((reader->tokens.text.data[token->start - 1] | 0x20) == 's');
}

// A hyphen inside a compound counts as a space. Any other is a sign, as in "CD4- cells".
static inline bool is_joining_hyphen(const struct name_reader *reader, uint32_t at)
{
    const struct raw_token *token = &reader->tokens.items[at];
    return name_word_at(reader, at)->kind == TOKEN_IS_HYPHEN && token_touches(token) &&
           token_touches(token + 1) && name_word_at(reader, at + 1)->kind <= TOKEN_IS_OPENING;
}
