// All that tokenize does to a text: split it, then drop, stem or map back each word.
#pragma once

#include "text/stem_map.h"
#include "text/tokens.h"

// Set the options, then load. Threads share it.
struct token_rules {
    const char *stop;   // language or file
    const char *stem;   // language
    const char *unstem; // file
    size_t min_length;
    bool keep_case;
    bool segmented;
    bool count_forms; // for a stem map

    struct strtab stop_words;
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
// The same for a topic, of which each entry stays one entry. Any that is dropped is noted, at `at`.
void tokenize_topic(struct tokenizer *tokenizer, struct span words, struct place at,
                    struct buf *out);
// Takes the next entry off a topic as people type it: split at spaces, commas and semicolons.
bool topic_next_entry(struct span *rest, struct span *entry);
// Points out a phrase in a topic whose entries are split by commas, as spaces split them too.
void note_split_phrase(struct span words, struct place at);
