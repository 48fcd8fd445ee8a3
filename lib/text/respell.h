// A text's tokens as other tokenisers would spell them, each with its place among tokenize's.
#pragma once

#include "text/tokenizer.h"

// JOINED and BARE may be combined.
enum respelling {
    RESPELL_NOT = 0,    // as tokenize has them
    RESPELL_JOINED = 1, // without inner punctuation: COVID-19 is covid19
    RESPELL_BARE = 2,   // without accents
    RESPELL_SIGNED = 4  // with their signs: c++, #apple, r&d, .net
};

// A token of the text, before any is dropped.
struct written_token {
    struct span letters; // in the folded text
    struct span token;   // as it was split; all '_' in a run of stop words
    size_t result_end;   // in `results`, where it starts at the end of the one before
    uint32_t position;   // the tokens before it that the rules keep
    bool is_whole;       // the rules keep every part of it
};

struct respelt_token {
    uint32_t first, last; // the kept tokens that it stands for
    bool changed;
};

// One for each thread.
struct respeller {
    struct tokenizer *tokenizer;
    struct splitter splitter;
    // Of the text last read:
    ARRAY(struct written_token) raw;
    struct buf split, results; // its tokens before and after the rules
    uint32_t kept;
    // Of the last respelling:
    struct buf text, form;
    ARRAY(struct respelt_token) tokens;
};

// The first piece between spaces that a respelling could change: one with more than ASCII letters,
// digits and a last comma or point. With none, the empty end of the text.
struct span find_odd_piece(struct span text);

void respeller_init(struct respeller *respeller, const struct token_rules *rules);
void respeller_release(struct respeller *respeller);

// The text is as fold_text needs it.
void respeller_read(struct respeller *respeller, struct span text);
// False if it has nothing to join, or no accents, so that a simpler respelling gives the same.
bool respeller_may_differ(const struct respeller *respeller, enum respelling how);
// Its tokens, respelt and then put through the rules, with a space between each two. One is left
// out if the rules drop it, or all that it stands for. They last until the next call.
struct span respeller_tokens(struct respeller *respeller, enum respelling how);
// Adds the form of the raw token `first` and of those that join it, before the rules. Returns the
// number of the raw token after them.
size_t respeller_add_form(const struct respeller *respeller, size_t first, enum respelling how,
                          struct buf *out);
