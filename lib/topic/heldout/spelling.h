// Turns raw text into the words of a vocabulary that another tokeniser made, where "COVID-19,"
// must become covid-19 rather than covid and 19.
#pragma once

#include "text/tokenizer.h"

// The words that tokenize would change, each found by its own spelling and by its tokens.
// Empty when zeroed; threads share it.
struct spellings {
    const struct strtab *vocabulary;
    struct strtab forms;
    ARRAY(uint32_t) word_of_form;
};

// The vocabulary is borrowed. Of words with the same tokens, the first stands for them.
void spellings_init(struct spellings *spellings, const struct strtab *vocabulary,
                    const struct token_rules *rules);
void spellings_release(struct spellings *spellings);

// As tokenize_text, but for those words. `scratch` is the thread's.
void spellings_tokenize(const struct spellings *spellings, struct tokenizer *tokenizer,
                        struct span text, struct buf *scratch, struct buf *out);

// True if the stemmer leaves four words in five alone. It changes about half of a vocabulary of
// whole words, and few of one of stems.
bool vocabulary_holds_stems(const struct strtab *vocabulary, const char *language);
