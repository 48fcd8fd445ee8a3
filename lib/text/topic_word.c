#include "text/topic_word.h"

#include "base/unicode.h"

static bool has_emoji(struct span text)
{
    for (const char *at = text.data; at < span_end(text);) {
        uint32_t code_point = utf8_next(&at);
        if ((code_point >= 0x2600 && code_point < 0x2c00) || code_point >> 12 == 0x1f)
            return unicode_kind(code_point) == UNICODE_OTHER;
    }
    return false;
}

// Adds the word without the rules, which is how it stays out of a corpus that they have changed.
static void add_whole(const struct respeller *respeller, struct buf *out)
{
    for (size_t token = 0; token < respeller->raw.len;) {
        if (token)
            buf_add_char(out, ' ');
        token = respeller_add_form(respeller, token, RESPELL_SIGNED, out);
    }
}

static enum topic_word_kind add_tokens(struct respeller *respeller, struct buf *out)
{
    struct span folded = span_trim(buf_span(&respeller->splitter.folded));
    if (!respeller->raw.len || has_emoji(folded)) {
        buf_add(out, folded);
        return TOPIC_WORD_NO_TOKEN;
    }
    for (size_t i = 0; i < respeller->raw.len; i++)
        if (!respeller->raw.items[i].is_whole) {
            add_whole(respeller, out);
            return TOPIC_WORD_REMOVED;
        }
    buf_add(out, respeller_tokens(respeller, RESPELL_SIGNED));
    for (size_t i = 0; i < respeller->tokens.len; i++)
        if (respeller->tokens.items[i].changed)
            return TOPIC_WORD_SIGNED;
    return TOPIC_WORD_PLAIN;
}

enum topic_word_kind tokenize_topic_word(struct respeller *respeller, struct span word,
                                         struct buf *out)
{
    size_t start = out->len;
    respeller_read(respeller, word);
    enum topic_word_kind kind = add_tokens(respeller, out);
    for (size_t i = start; i < out->len; i++)
        if (is_ascii_space(out->data[i]))
            out->data[i] = '_';
    return kind;
}

void tokenize_topic(struct respeller *respeller, struct span words, struct buf *out)
{
    size_t start = out->len;
    for (struct span word; span_next_word(&words, ' ', &word);) {
        size_t before = out->len;
        tokenize_topic_word(respeller, word, out);
        if (out->len > before)
            buf_add_char(out, ' ');
    }
    out->len -= out->len > start;
}
