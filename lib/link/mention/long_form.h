// Where, in the words before a short form, its long form starts.
#pragma once

#include "link/terms/terminology.h"
#include "text/fold.h"

enum {
    INITIALLED_BYTES_LEAST = 3 // a shorter word, such as "of", lends no initial
};

// Scratch memory, one for each thread; ready when zeroed.
struct long_form_finder {
    struct folder folder;
    struct buf letters, phrase, name;
};

// The last words of `before` that `short_form` stands for, or nothing. With `terms`, the longest
// name that ends there will do when the letters don't match. Texts are as fold_text needs them.
struct span find_long_form(struct long_form_finder *finder, struct span short_form,
                           struct span before, const struct terminology *terms);
bool is_listed_name(struct long_form_finder *finder, const struct terminology *terms,
                    struct span text);
void long_form_finder_release(struct long_form_finder *finder);

// Takes the last word off trimmed text.
struct span cut_last_word(struct span *text);
