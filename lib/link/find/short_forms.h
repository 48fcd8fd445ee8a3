// Where a text uses the short forms that it defines.
#pragma once

#include "link/find/raw_tokens.h"
#include "link/mention/abbreviations.h"

struct short_form_use {
    struct token_range tokens;
    uint32_t abbreviation; // its place in the list
};

// One for each thread; ready when zeroed.
struct short_form_uses {
    ARRAY(struct short_form_use) list; // leftmost and longest, in order
    struct strtab forms;
    ARRAY(uint32_t) abbreviation_of_form;
    struct buf plural;
};

// A use is whole tokens in the short form's own case, with or without a plural s.
void short_forms_find(struct short_form_uses *uses, const struct abbreviations *defined,
                      const struct raw_tokens *tokens);
void short_form_uses_release(struct short_form_uses *uses);
