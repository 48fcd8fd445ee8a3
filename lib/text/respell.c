#include "text/respell.h"

#include "base/unicode.h"
#include "simd/word_kernels.h"

struct span find_odd_piece(struct span text)
{
    size_t odd = word_kernels()->find_odd(text);
    if (odd >= text.len)
        return span_skip(text, text.len);
    const char *start = text.data + odd, *end = span_find(span_skip(text, odd), ' ');
    while (start > text.data && start[-1] != ' ')
        start--;
    return span_between(start, end ? end : span_end(text));
}

void respeller_init(struct respeller *respeller, const struct token_rules *rules)
{
    *respeller = (struct respeller){
        .tokenizer = tokenizer_new(rules),
        .splitter = {.folder.keep_case = rules->keep_case, .segmented = rules->segmented},
    };
}

void respeller_release(struct respeller *respeller)
{
    tokenizer_free(respeller->tokenizer);
    splitter_release(&respeller->splitter);
    free(respeller->raw.items);
    free(respeller->tokens.items);
    buf_release(&respeller->split);
    buf_release(&respeller->results);
    buf_release(&respeller->text);
    buf_release(&respeller->form);
}

// Finds the token in the folded text from `at` on. Only separators come before it, and it lacks
// nothing but repeats of '_'.
static struct span find_letters(const char *at, struct span token)
{
    const char *second = token.data;
    utf8_next(&second);
    while (*at != *token.data || memcmp(at, token.data, (size_t)(second - token.data)) != 0)
        at++;
    const char *start = at;
    for (size_t i = 0; i < token.len; at++)
        i += *at == token.data[i];
    return span_between(start, at);
}

void respeller_read(struct respeller *respeller, struct span text)
{
    respeller->raw.len = respeller->split.len = respeller->results.len = respeller->kept = 0;
    split_tokens(&respeller->splitter, text, &respeller->split);
    const char *at = respeller->splitter.folded.data;
    for (struct span rest = buf_span(&respeller->split), token;
         span_next_word(&rest, ' ', &token);) {
        struct span letters = find_letters(at, token);
        ARRAY_PUSH(respeller->raw, (struct written_token){.letters = letters, .token = token});
        at = span_end(letters);
    }
    tokenizer_blank_stop_runs(respeller->tokenizer, &respeller->split);
    for (size_t i = 0; i < respeller->raw.len; i++) {
        struct written_token *raw = &respeller->raw.items[i];
        size_t start = respeller->results.len;
        raw->is_whole = tokenize_token(respeller->tokenizer, raw->token, &respeller->results);
        raw->result_end = respeller->results.len;
        raw->position = respeller->kept;
        respeller->kept += raw->result_end > start;
    }
}

// What stands between raw tokens `next - 1` and `next`, or at an end of the text.
static struct span gap_before(const struct respeller *respeller, size_t next)
{
    struct span folded = buf_span(&respeller->splitter.folded);
    const struct written_token *raw = respeller->raw.items;
    return span_between(next ? span_end(raw[next - 1].letters) : folded.data,
                        next < respeller->raw.len ? raw[next].letters.data : span_end(folded));
}

static bool has_space(struct span gap)
{
    for (size_t i = 0; i < gap.len; i++)
        if (is_ascii_space(gap.data[i]))
            return true;
    return false;
}

// Symbols, which mean something, unlike the punctuation of a sentence.
static bool is_sign(uint32_t code_point)
{
    if (code_point < 0x80)
        return strchr("#$%&*+<=>@^|~", (int)code_point);
    if (code_point < 0x100)
        return strchr("\xa2\xa3\xa5\xa7\xa9\xac\xae\xb0\xb1\xd7\xf7", (int)code_point);
    return code_point == 0x2030 || (code_point >= 0x20a0 && code_point < 0x2600);
}

// The signs with which the gap starts, which belong to the token before it. A hyphen is one only at
// the end of a word, as in CD4-, and a prime only after a digit.
static struct span signs_after(const struct respeller *respeller, size_t token)
{
    struct span gap = gap_before(respeller, token + 1);
    const char *end = gap.data;
    for (const char *next = end; end < span_end(gap) && is_sign(utf8_next(&next));)
        end = next;
    if (end > gap.data || !gap.len || !(token + 1 == respeller->raw.len || has_space(gap)))
        return span_between(gap.data, end);
    while (end < span_end(gap) && (*end == '-' || *end == '_'))
        end++;
    struct span letters = respeller->raw.items[token].letters;
    if (span_without_last_digits(letters).len < letters.len)
        end += *gap.data == '\'' ? 1 : span_starts_with(gap, SPAN("\u2032")) ? 3 : 0;
    return span_between(gap.data, end);
}

// Likewise those with which it ends. At the start of a word a point is one too, as in .NET.
static struct span signs_before(const struct respeller *respeller, size_t token)
{
    struct span gap = gap_before(respeller, token);
    const char *start = gap.data, *end = span_end(gap);
    for (const char *next = start; next < end;)
        if (!is_sign(utf8_next(&next)))
            start = next;
    if (start == end && (!token || has_space(gap)))
        while (start > gap.data && strchr("-._", start[-1]))
            start--;
    return span_between(start, end);
}

static bool joins_next(const struct respeller *respeller, size_t token, enum respelling how)
{
    if (token + 1 == respeller->raw.len || !(how & (RESPELL_JOINED | RESPELL_SIGNED)))
        return false;
    struct span gap = gap_before(respeller, token + 1);
    const struct written_token *raw = respeller->raw.items + token;
    if (!gap.len || has_space(gap) || is_lone_letter(&respeller->splitter, raw[0].letters) ||
        is_lone_letter(&respeller->splitter, raw[1].letters))
        return false;
    return how != RESPELL_SIGNED || signs_after(respeller, token).len == gap.len;
}

// Only in Latin, Greek and Cyrillic: the marks of other scripts are vowels.
static void add_without_accents(struct buf *out, struct span letters)
{
    for (const char *at = letters.data; at < span_end(letters);) {
        uint32_t letter = utf8_next(&at);
        if (letter >= 0x300 && letter < 0x370)
            continue;
        bool may_have_accent = (letter >= 0xc0 && letter < 0x530) || letter >> 9 == 0x1e00 >> 9;
        utf8_add(out, may_have_accent ? unicode_base_letter(letter) : letter);
    }
}

size_t respeller_add_form(const struct respeller *respeller, size_t first, enum respelling how,
                          struct buf *out)
{
    if (how == RESPELL_SIGNED)
        buf_add(out, signs_before(respeller, first));
    for (size_t token = first;; token++) {
        const struct written_token *raw = &respeller->raw.items[token];
        struct span letters = raw->token.data[0] == '_' ? raw->letters : raw->token;
        if (how & RESPELL_BARE)
            add_without_accents(out, letters);
        else
            buf_add(out, letters);
        if (how == RESPELL_SIGNED)
            buf_add(out, signs_after(respeller, token));
        if (!joins_next(respeller, token, how))
            return token + 1;
    }
}

bool respeller_may_differ(const struct respeller *respeller, enum respelling how)
{
    struct span split = buf_span(&respeller->split);
    if (how & RESPELL_JOINED && respeller->raw.len < 2)
        return false;
    return !(how & RESPELL_BARE) || span_code_points(split) < split.len;
}

struct span respeller_tokens(struct respeller *respeller, enum respelling how)
{
    const struct written_token *raw = respeller->raw.items;
    struct buf *text = &respeller->text, *form = &respeller->form;
    text->len = respeller->tokens.len = 0;
    for (size_t first = 0, end; first < respeller->raw.len; first = end) {
        form->len = 0;
        end = respeller_add_form(respeller, first, how, form);
        uint32_t after = end < respeller->raw.len ? raw[end].position : respeller->kept;
        if (after == raw[first].position)
            continue;
        bool changed = !span_equal(buf_span(form), raw[first].token);
        size_t start = text->len, result = first ? raw[first - 1].result_end : 0;
        if (changed)
            tokenize_token(respeller->tokenizer, buf_span(form), text);
        else
            buf_add_bytes(text, respeller->results.data + result, raw[first].result_end - result);
        if (text->len > start)
            ARRAY_PUSH(respeller->tokens,
                       (struct respelt_token){raw[first].position, after - 1, changed});
    }
    return span_trim(buf_span(text));
}
