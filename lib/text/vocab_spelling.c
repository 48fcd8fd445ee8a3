#include "text/vocab_spelling.h"

#include <ctype.h>

static bool knows(const struct vocab_spelling *spelling, struct span word)
{
    return strtab_find(spelling->vocabulary, word) != STRTAB_NONE;
}

static void add_form(struct vocab_spelling *spelling, struct span form, uint32_t word)
{
    if (strtab_add_new(&spelling->forms, form))
        ARRAY_PUSH(spelling->word_of_form, word);
    size_t even = 0;
    while (even < form.len && isalnum((uint8_t)form.data[even]))
        even++;
    even += even + 1 == form.len && strchr(",.", form.data[even]);
    spelling->has_even_form |= even == form.len;
}

static bool is_plain(struct span text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_ascii_digit(text.data[i]) && (text.data[i] < 'a' || text.data[i] > 'z'))
            return false;
    return true;
}

void vocab_spelling_init(struct vocab_spelling *spelling, const struct strtab *vocabulary,
                         const struct token_rules *rules)
{
    struct token_rules unstemmed = *rules;
    unstemmed.stem = NULL;
    struct respeller respeller;
    respeller_init(&respeller, &unstemmed);
    spelling->vocabulary = vocabulary;
    for (uint32_t id = 0; id < vocabulary->count; id++) {
        struct span word = strtab_key(vocabulary, id);
        if (is_plain(word))
            continue;
        respeller_read(&respeller, word);
        struct span tokens = respeller_tokens(&respeller, RESPELL_SIGNED);
        spelling->has_odd_word |= !span_equal(tokens, span_trim(buf_span(&respeller.results))) ||
                                  !span_equal(tokens, word);
        if (!tokens.len || span_equal(tokens, word))
            continue;
        add_form(spelling, word, id);
        // What is left of T-cell without its stop word is another word.
        if (respeller.kept == respeller.raw.len && !knows(spelling, tokens))
            add_form(spelling, tokens, id);
    }
    respeller_release(&respeller);
}

void vocab_spelling_release(struct vocab_spelling *spelling)
{
    strtab_release(&spelling->forms);
    free(spelling->word_of_form.items);
}

// Adds the word that has this form, with a space after it, if there is one.
static bool add_by_form(const struct vocab_spelling *spelling, struct span text, struct buf *out)
{
    uint32_t form = strtab_find(&spelling->forms, text);
    if (form != STRTAB_NONE)
        buf_add_field(out, strtab_key(spelling->vocabulary, spelling->word_of_form.items[form]),
                      ' ');
    return form != STRTAB_NONE;
}

static bool add_word(const struct vocab_spelling *spelling, struct span text, struct buf *out)
{
    if (!knows(spelling, text))
        return add_by_form(spelling, text, out);
    buf_add_field(out, text, ' ');
    return true;
}

// Adds the tokens, and tells whether any is in the vocabulary.
static bool add_tokens(const struct vocab_spelling *spelling, struct span tokens, struct buf *out)
{
    bool any = false;
    for (struct span token; span_next_word(&tokens, ' ', &token);)
        if (add_word(spelling, token, out))
            any = true;
        else
            buf_add_field(out, token, ' ');
    return any;
}

// A piece is the text between two spaces. Its readings are tried from the most literal on.
static void add_piece(const struct vocab_spelling *spelling, struct respeller *respeller,
                      struct span piece, struct buf *out)
{
    if (add_by_form(spelling, piece, out))
        return;
    if (is_plain(piece)) {
        respeller->text.len = 0;
        tokenize_token(respeller->tokenizer, piece, &respeller->text);
        // Known or not, a token that the rules leave alone is itself, which saves a look-up.
        if (span_equal(span_trim(buf_span(&respeller->text)), piece))
            buf_add_field(out, piece, ' ');
        else
            add_tokens(spelling, buf_span(&respeller->text), out);
        return;
    }
    // As one word, with its signs and then without them.
    respeller_read(respeller, piece);
    if (spelling->has_odd_word &&
        add_word(spelling, respeller_tokens(respeller, RESPELL_SIGNED), out))
        return;
    struct span tokens = span_trim(buf_span(&respeller->results));
    if (respeller->kept > 1 && add_by_form(spelling, tokens, out))
        return;
    // As tokenize's tokens; and only if all are unknown, as a trainer may have respelt it.
    size_t start = out->len;
    if (add_tokens(spelling, tokens, out))
        return;
    for (unsigned how = RESPELL_JOINED; how <= (RESPELL_JOINED | RESPELL_BARE); how++) {
        out->len = start;
        if (respeller_may_differ(respeller, how) &&
            add_tokens(spelling, respeller_tokens(respeller, how), out))
            return;
    }
    out->len = start;
    add_tokens(spelling, tokens, out);
}

void tokenize_for_vocab(const struct vocab_spelling *spelling, struct respeller *respeller,
                        struct span text, struct buf *out)
{
    size_t start = out->len;
    if (spelling->has_even_form) {
        for (struct span piece; span_next_word(&text, ' ', &piece);)
            add_piece(spelling, respeller, piece, out);
    }
    // Otherwise the text between the odd pieces is tokenised as usual, which is much faster.
    while (text.len) {
        struct span piece = find_odd_piece(text);
        size_t before = out->len;
        tokenize_text(respeller->tokenizer, span_between(text.data, piece.data), out);
        if (out->len > before)
            buf_add_char(out, ' ');
        if (piece.len)
            add_piece(spelling, respeller, piece, out);
        text = span_between(span_end(piece), span_end(text));
    }
    out->len -= out->len > start;
}
