#include "input/python_string.h"

#include "base/unicode.h"

// `*text` is what follows the backslash.
static bool read_escape(struct span *text, struct buf *value)
{
    if (!text->len)
        return false;
    char kind = text->data[0], hex[9] = {0};
    size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
    *text = span_skip(*text, 1);
    if (!digits) {
        buf_add_char(value, (char)(strchr("nrt", kind) ? ' ' : kind));
        return true;
    }
    memcpy(hex, text->data, MIN(digits, text->len));
    unsigned long point = strtoul(hex, NULL, 16);
    if (strspn(hex, "0123456789abcdefABCDEF") != digits)
        return false;
    *text = span_skip(*text, digits);
    // JSON writes a character past U+FFFF as two halves.
    if (point >> 10 == 0xd800 >> 10 && text->len >= 6 && span_starts_with(*text, SPAN("\\u"))) {
        memcpy(hex, text->data + 2, 4);
        point = 0x10000 + ((point & 0x3ff) << 10 | (strtoul(hex, NULL, 16) & 0x3ff));
        *text = span_skip(*text, 6);
    }
    if (point > 0x10ffff || (point >= 0xd800 && point < 0xe000))
        return false;
    utf8_add(value, (uint32_t)point);
    return true;
}

static bool read_literal(struct span *text, struct buf *value)
{
    char quote = text->data[0];
    *text = span_skip(*text, 1);
    while (text->len && text->data[0] != '\n') {
        char byte = text->data[0];
        *text = span_skip(*text, 1);
        if (byte == quote)
            return true;
        if (byte != '\\')
            buf_add_char(value, byte);
        else if (!read_escape(text, value))
            return false;
    }
    return false;
}

bool python_string_read(struct span *text, struct buf *value)
{
    for (;;) {
        if (!read_literal(text, value))
            return false;
        struct span next = *text;
        while (next.len && is_ascii_space(next.data[0]))
            next = span_skip(next, 1);
        // pprint splits after a space. Any other literal that follows is another value.
        if (!span_ends_with(buf_span(value), SPAN(" ")) || !next.len ||
            !strchr("'\"", next.data[0]))
            return true;
        *text = next;
    }
}
