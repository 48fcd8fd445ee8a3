#include "link/find/short_forms.h"

enum {
    OPENINGS = 512
};

// A hash of the first two bytes, which every short form has.
static inline size_t opening_of(const char *text)
{
    return ((uint8_t)text[0] * 37U + (uint8_t)text[1]) % OPENINGS;
}

static void add_form(struct short_form_uses *uses, struct span form, uint32_t abbreviation)
{
    if (strtab_add_new(&uses->forms, form))
        ARRAY_PUSH(uses->abbreviation_of_form, abbreviation);
}

// `reach` gets, for each opening, the most bytes that a form with it has.
static void list_forms(struct short_form_uses *uses, const struct abbreviations *defined,
                       uint8_t reach[OPENINGS])
{
    strtab_clear(&uses->forms);
    uses->abbreviation_of_form.len = 0;
    for (uint32_t i = 0; i < defined->list.len; i++)
        add_form(uses, defined->list.items[i].short_form, i);
    for (uint32_t i = 0; i < defined->list.len; i++) {
        struct span form = defined->list.items[i].short_form;
        uint8_t *most = &reach[opening_of(form.data)];
        *most = (uint8_t)MAX(*most, form.len + 1);
        uses->plural.len = 0;
        buf_add_field(&uses->plural, form, 's');
        if (form.len > 2 && span_ends_with(form, SPAN("s")))
            uses->plural.len -= 2;
        add_form(uses, buf_span(&uses->plural), i);
    }
}

void short_forms_find(struct short_form_uses *uses, const struct abbreviations *defined,
                      const struct raw_tokens *tokens)
{
    uses->list.len = 0;
    if (!defined->list.len)
        return;
    uint8_t reach[OPENINGS] = {0};
    list_forms(uses, defined, reach);
    const struct raw_token *items = tokens->items;
    const char *text = tokens->text.data;
    for (uint32_t first = 0, count = (uint32_t)tokens->count; first < count; first++) {
        uint32_t start = items[first].start, most = reach[opening_of(text + start)];
        if (!most)
            continue;
        struct short_form_use use = {{first, first}, 0};
        for (uint32_t at = first; at < count && items[at].end - start <= most; at++) {
            uint32_t form =
                strtab_find(&uses->forms, span_between(text + start, text + items[at].end));
            if (form != STRTAB_NONE)
                use = (struct short_form_use){{first, at + 1},
                                              uses->abbreviation_of_form.items[form]};
        }
        if (use.tokens.last > first) {
            ARRAY_PUSH(uses->list, use);
            first = use.tokens.last - 1;
        }
    }
}

void short_form_uses_release(struct short_form_uses *uses)
{
    free(uses->list.items);
    strtab_release(&uses->forms);
    free(uses->abbreviation_of_form.items);
    buf_release(&uses->plural);
}
