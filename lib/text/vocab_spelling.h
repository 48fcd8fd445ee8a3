// Turns raw text into the words of a vocabulary that another tokeniser made, where "COVID-19,"
// must become covid-19 rather than covid and 19.
#pragma once

#include "text/respell.h"

// Empty when zeroed; threads share it.
struct vocab_spelling {
    const struct strtab *vocabulary;
    // The words that tokenize would change, each under its own spelling and under its tokens.
    struct strtab forms;
    ARRAY(uint32_t) word_of_form;
    bool has_even_form; // one that a piece may have without being odd, such as "Apple" or "etc."
    bool has_odd_word;  // one that is not a token as it stands
};

// The vocabulary is borrowed. Of words with the same tokens, the first stands for them. If the
// rules stem, it is taken to hold stems.
void vocab_spelling_init(struct vocab_spelling *spelling, const struct strtab *vocabulary,
                         const struct token_rules *rules);
void vocab_spelling_release(struct vocab_spelling *spelling);

// As tokenize_text, but for those words. The respeller is the thread's, with the same rules.
void tokenize_for_vocab(const struct vocab_spelling *spelling, struct respeller *respeller,
                        struct span text, struct buf *out);
