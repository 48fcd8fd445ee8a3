#include "base/unicode.h"

#include <utf8proc.h>

enum {
    EXPANSION_MOST = 18 // code points from one: U+FDFA
};

size_t utf8_valid_length(struct span text)
{
    utf8proc_int32_t code_point;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.len, &code_point);
    return length > 0 ? (size_t)length : 0;
}

bool utf8_is_valid(struct span text)
{
    for (size_t length = 1; text.len && length; text = span_skip(text, length))
        length = (uint8_t)text.data[0] < 0x80 ? 1 : utf8_valid_length(text);
    return !text.len;
}

size_t unicode_width(struct span utf8)
{
    size_t width = 0;
    for (const char *cursor = utf8.data; cursor < span_end(utf8);)
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)utf8_next(&cursor));
    return width;
}

enum unicode_kind unicode_kind(uint32_t code_point)
{
    switch (utf8proc_category_string((utf8proc_int32_t)code_point)[0]) {
    case 'L':
    case 'N':
        return UNICODE_LETTER;
    case 'M':
        return UNICODE_MARK;
    default:
        return UNICODE_OTHER;
    }
}

uint32_t unicode_base_letter(uint32_t code_point)
{
    utf8proc_int32_t parts[EXPANSION_MOST];
    utf8proc_ssize_t count = utf8proc_decompose_char((utf8proc_int32_t)code_point, parts,
                                                     EXPANSION_MOST, UTF8PROC_DECOMPOSE, NULL);
    return count > 0 ? (uint32_t)parts[0] : code_point;
}

static utf8proc_option_t options(bool fold_case)
{
    return UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
           (fold_case ? UTF8PROC_CASEFOLD : 0);
}

void unicode_normalise(struct span text, bool fold_case, struct buf *out)
{
    // The code points are worked on in the buffer's spare room, then encoded in place.
    size_t most = text.len * EXPANSION_MOST + 1;
    char *end = buf_reserve(out, (most + 1) * sizeof(utf8proc_int32_t));
    utf8proc_int32_t *points = (void *)(end + -out->len % sizeof *points);
    utf8proc_ssize_t length =
        utf8proc_decompose((const uint8_t *)text.data, (utf8proc_ssize_t)text.len, points,
                           (utf8proc_ssize_t)most, options(fold_case));
    if (length >= 0)
        length = utf8proc_reencode(points, length, options(fold_case));
    if (length < 0)
        fail("%s", utf8proc_errmsg(length));
    memmove(end, points, (size_t)length);
    out->len += (size_t)length;
}

bool unicode_starts_afresh(uint32_t code_point, bool fold_case)
{
    utf8proc_int32_t parts[EXPANSION_MOST];
    if (utf8proc_decompose_char((utf8proc_int32_t)code_point, parts, EXPANSION_MOST,
                                options(fold_case), NULL) <= 0)
        return false;
    // Only marks, and Hangul vowels and finals, join what precedes them.
    bool joining_jamo = parts[0] >= 0x1160 && parts[0] <= 0x11ff;
    return !joining_jamo && unicode_kind((uint32_t)parts[0]) != UNICODE_MARK;
}

void utf8_add(struct buf *out, uint32_t code_point)
{
    static const uint8_t first_bits[] = {0, 0xc0, 0xe0, 0xf0};
    int tails = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buf_add_char(out, (char)(first_bits[tails] | code_point >> 6 * tails));
    while (tails--)
        buf_add_char(out, (char)(0x80 | (code_point >> 6 * tails & 0x3f)));
}
