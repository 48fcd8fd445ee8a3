// Mentions by names alone: the names in a text, and the short forms that it defines for them.
#pragma once

#include "link/find/name_reader.h"
#include "link/find/short_forms.h"

struct token_ranges {
    struct token_range *items;
    size_t len, capacity;
};

// What was found in the text in hand. One for each thread; ready when zeroed.
struct name_search {
    struct name_reader reader;
    struct token_ranges names; // leftmost and longest
    struct abbreviations abbreviations;
    ARRAY(bool) stands_for_name; // by abbreviation
    struct short_form_uses short_forms;
    struct token_ranges mentions;
    struct abbreviator abbreviator;
};

// The text is as fold_text needs it.
void name_search_run(struct name_search *search, const struct name_trie *trie, struct span text);
void name_search_release(struct name_search *search);
