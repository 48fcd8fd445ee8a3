#include "text/tokens.h"

#include "base/unicode.h"
#include "simd/text_kernels.h"

enum {
    KNOWN_CHARS = 0x10000
};

enum char_class {
    UNSEEN,
    SEPARATOR,
    JOINER,
    LETTER,
    MARK,
    LONE_LETTER
};

bool is_written_without_spaces(uint32_t code_point)
{
    static const uint32_t ranges[][2] = {
        {0x0e01, 0x0e4e}, {0x0e81, 0x0ece},                     // Thai and Lao, less their digits
        {0x1000, 0x103f}, {0x1780, 0x17dd},                     // Myanmar and Khmer, likewise
        {0x3005, 0x3007}, {0x3041, 0x30ff}, {0x31f0, 0x31ff},   // kana
        {0x3400, 0x9fff}, {0xf900, 0xfaff}, {0x20000, 0x3ffff}, // Han
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (code_point >= ranges[i][0] && code_point <= ranges[i][1])
            return true;
    return false;
}

static enum char_class classify(const struct splitter *splitter, uint32_t code_point)
{
    switch (unicode_kind(code_point)) {
    case UNICODE_LETTER:
        return !splitter->segmented && is_written_without_spaces(code_point) ? LONE_LETTER : LETTER;
    case UNICODE_MARK:
        return MARK;
    default:
        return code_point == '_' ? JOINER : SEPARATOR;
    }
}

static inline enum char_class class_of(struct splitter *splitter, uint32_t code_point)
{
    if (code_point >= KNOWN_CHARS)
        return classify(splitter, code_point);
    if (splitter->classes[code_point] == UNSEEN)
        splitter->classes[code_point] = (uint8_t)classify(splitter, code_point);
    return splitter->classes[code_point];
}

// Splits a character at a time until plain ASCII resumes, and returns the bytes read.
// `last` is what was written before: a space, a '_' or part of a token.
static size_t split_slowly(struct splitter *splitter, struct span text, char last, char **out)
{
    if (!splitter->classes)
        splitter->classes = NEW_ARRAY(uint8_t, KNOWN_CHARS);
    const char *cursor = text.data, *end = span_end(text);
    char *to = *out;
    bool after_lone = false;
    do {
        const char *start = cursor;
        enum char_class class = class_of(splitter, utf8_next(&cursor));
        bool in_token = last != ' ' && last != '_';
        if (class >= LETTER) {
            if (class != MARK) {
                *to = ' ';
                to += in_token && (after_lone || class == LONE_LETTER);
                after_lone = class == LONE_LETTER;
            }
            memcpy(to, start, 4);
            to += cursor - start;
            last = *start;
        } else if (in_token) {
            *to++ = last = class == JOINER ? '_' : ' ';
            after_lone = false;
        } else if (class == SEPARATOR && last == '_') {
            to[-1] = last = ' ';
        }
    } while (cursor < end && (!starts_with_ascii_run(cursor) || last == '_' || after_lone));
    *out = to;
    return (size_t)(cursor - text.data);
}

void split_tokens(struct splitter *splitter, struct span text, struct buf *out)
{
    const struct text_kernels *kernels = text_kernels();
    splitter->folded.len = 0;
    fold_text(&splitter->folder, text, &splitter->folded);
    text = buf_span(&splitter->folded);

    // A lone letter of three bytes or more gains at most a space on each side.
    char *start = buf_reserve(out, 2 * text.len), *to = start;
    while (text.len) {
        bool in_token = to > start && to[-1] != ' ';
        text = span_skip(text, kernels->split_ascii(text.data, text.len, in_token, &to));
        if (text.len)
            text = span_skip(text,
                             split_slowly(splitter, text, (char)(to > start ? to[-1] : ' '), &to));
    }
    if (to > start && (to[-1] == ' ' || to[-1] == '_'))
        to--;
    out->len += (size_t)(to - start);
}

bool is_lone_letter(const struct splitter *splitter, struct span token)
{
    return token.len && !splitter->segmented && is_written_without_spaces(utf8_next(&token.data));
}

struct span sampled_text(struct span text)
{
    if (text.len <= SAMPLE_BYTES)
        return text;
    // It ends at a space, or with none between two characters.
    struct span sample = {text.data, SAMPLE_BYTES};
    if (span_find(sample, ' '))
        span_cut_last(&sample, ' ');
    while (is_utf8_tail(*span_end(sample)))
        sample.len--;
    return sample;
}

void splitter_release(struct splitter *splitter)
{
    folder_release(&splitter->folder);
    buf_release(&splitter->folded);
    free(splitter->classes);
    splitter->classes = NULL;
}
