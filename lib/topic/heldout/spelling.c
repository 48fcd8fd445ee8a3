#include "topic/heldout/spelling.h"

#include "text/stem.h"

static void add_form(struct spellings *spellings, struct span form, uint32_t word)
{
    if (strtab_add_new(&spellings->forms, form))
        ARRAY_PUSH(spellings->word_of_form, word);
}

void spellings_init(struct spellings *spellings, const struct strtab *vocabulary,
                    const struct token_rules *rules)
{
    struct tokenizer *tokenizer = tokenizer_new(rules);
    struct buf tokens = {0};
    spellings->vocabulary = vocabulary;
    for (uint32_t word = 0; word < vocabulary->count; word++, tokens.len = 0) {
        struct span spelling = strtab_key(vocabulary, word);
        tokenize_text(tokenizer, spelling, &tokens);
        if (!tokens.len || span_equal(buf_span(&tokens), spelling))
            continue;
        add_form(spellings, spelling, word);
        if (strtab_find(vocabulary, buf_span(&tokens)) == STRTAB_NONE)
            add_form(spellings, buf_span(&tokens), word);
    }
    buf_release(&tokens);
    tokenizer_free(tokenizer);
}

void spellings_release(struct spellings *spellings)
{
    strtab_release(&spellings->forms);
    free(spellings->word_of_form.items);
}

static bool add_if_known(const struct spellings *spellings, struct span text, struct buf *out)
{
    uint32_t form = strtab_find(&spellings->forms, text);
    if (form != STRTAB_NONE)
        buf_add_field(out, strtab_key(spellings->vocabulary, spellings->word_of_form.items[form]),
                      ' ');
    return form != STRTAB_NONE;
}

void spellings_tokenize(const struct spellings *spellings, struct tokenizer *tokenizer,
                        struct span text, struct buf *scratch, struct buf *out)
{
    size_t start = out->len;
    for (struct span piece; span_next_word(&text, ' ', &piece);) {
        if (add_if_known(spellings, piece, out))
            continue;
        scratch->len = 0;
        tokenize_text(tokenizer, piece, scratch);
        if (add_if_known(spellings, buf_span(scratch), out))
            continue;
        for (struct span rest = buf_span(scratch), token; span_next_word(&rest, ' ', &token);)
            if (!add_if_known(spellings, token, out))
                buf_add_field(out, token, ' ');
    }
    out->len -= out->len > start;
}

bool vocabulary_holds_stems(const struct strtab *vocabulary, const char *language)
{
    struct stemmer *stemmer = stemmer_new(language);
    uint32_t changed = 0;
    for (uint32_t id = 0; id < vocabulary->count; id++) {
        struct span word = strtab_key(vocabulary, id);
        changed += !span_equal(stemmer_stem(stemmer, word), word);
    }
    stemmer_free(stemmer);
    return changed <= vocabulary->count / 5;
}
