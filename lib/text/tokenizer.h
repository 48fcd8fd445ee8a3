// All that tokenize does to a text: split it, then drop, stem or map back each word.
#pragma once

#include "text/stem_map.h"
#include "text/stop_words.h"
#include "text/tokens.h"

// Set the options, then load. Threads share it.
struct token_rules {
    const char *stop;   // language or file
    const char *stem;   // language
    const char *unstem; // file
    size_t min_length;
    bool keep_case;
    bool segmented, unsegmented; // with neither, text that looks segmented is refused
    bool count_forms;            // for a stem map

    struct stop_list stop_list;
    struct stem_map stem_map;
};

void token_rules_load(struct token_rules *rules);
void token_rules_release(struct token_rules *rules);

// One for each thread.
struct tokenizer *tokenizer_new(const struct token_rules *rules);
void tokenizer_free(struct tokenizer *tokenizer);
const struct form_counts *tokenizer_forms(const struct tokenizer *tokenizer);

// Adds the tokens, split by single spaces. The text is as fold_text needs it.
void tokenize_text(struct tokenizer *tokenizer, struct span text, struct buf *out);

// Its steps after the split, for a caller that needs to see each token.
void tokenizer_blank_stop_runs(struct tokenizer *tokenizer, struct buf *tokens);
// Adds what the rules leave of the token, if anything, and a space. True if they keep every part.
bool tokenize_token(struct tokenizer *tokenizer, struct span token, struct buf *out);
