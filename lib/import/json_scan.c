#include "import/json_scan.h"

#include "base/hex.h"
#include "base/unicode.h"
#include "import/failure_marks.h"

enum {
    READ_BYTES = 128 << 10,
    DEPTH_MOST = 2048,
    ESCAPE_BYTES = 6, // as in \u00e9
    REPLACEMENT = 0xfffd
};

// Reads on. The window doubles for a long token, which is scanned anew from its start.
static bool refill(struct json_scan *scan)
{
    if (!scan->source)
        return false;
    if (scan->rest.len > LINE_BYTES_MOST)
        fail_at(scan->at, "a value is longer than the limit of 1 GiB");
    if (scan->rest.len)
        memmove(scan->window.data, scan->rest.data, scan->rest.len);
    scan->window.len = scan->rest.len;
    size_t added = source_append(scan->source, &scan->window, MAX(scan->rest.len, READ_BYTES));
    scan->rest = buf_span(&scan->window);
    return added;
}

struct json_scan json_scan_adopt(struct source *source)
{
    struct json_scan scan = {.rest = SPAN(""), .at = {source_name(source), 1}, .source = source};
    refill(&scan);
    if (span_starts_with(scan.rest, SPAN("\xef\xbb\xbf")))
        scan.rest = span_skip(scan.rest, 3);
    return scan;
}

void json_scan_close(struct json_scan *scan)
{
    if (scan->source)
        source_close(scan->source);
    buf_release(&scan->window);
    buf_release(&scan->key);
}

static _Noreturn void fail_syntax(struct json_scan *scan, const char *expected)
{
    refill(scan);
    check_failure_marks(scan->rest, scan->at);
    if (!scan->rest.len || !expected)
        fail_at(scan->at, "bad JSON: it ends too soon; is the %s",
                scan->source ? "file cut short?"
                             : "line cut short? If objects span lines, convert them with jq -c .");
    fail_at(scan->at, "bad JSON: expected %s at %s", expected, quoted(scan->rest).text);
}

// Passes over white space, and returns the byte after it, or -1 at the end.
static inline int peek(struct json_scan *scan)
{
    for (; scan->rest.len || refill(scan); scan->rest = span_skip(scan->rest, 1)) {
        if (!is_ascii_space(scan->rest.data[0]))
            return (uint8_t)scan->rest.data[0];
        scan->at.line += scan->rest.data[0] == '\n';
    }
    return -1;
}

static inline bool take_byte(struct json_scan *scan, char byte)
{
    bool found = peek(scan) == byte;
    scan->rest = span_skip(scan->rest, found);
    return found;
}

// The quote that closes the string at the start, being after an even number of backslashes.
static inline const char *closing_quote(struct span text)
{
    for (const char *quote = text.data;
         (quote = span_find(span_between(quote + 1, span_end(text)), '"'));) {
        const char *escapes = quote;
        while (escapes[-1] == '\\')
            escapes--;
        if ((quote - escapes) % 2 == 0)
            return quote;
    }
    return NULL;
}

// What stands between the quotes, escapes and all.
static inline struct span take_string(struct json_scan *scan)
{
    const char *end;
    while (!(end = closing_quote(scan->rest)))
        if (!refill(scan))
            fail_syntax(scan, NULL);
    struct span written = span_between(scan->rest.data + 1, end);
    scan->rest = span_skip(scan->rest, written.len + 2);
    return written;
}

static bool is_word_byte(char byte)
{
    return is_ascii_digit(byte) || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z') || byte == '-' ||
           byte == '.' || byte == '+';
}

// Takes one of the bytes of `leads`, if there is one, and digits. False if there are no digits.
static bool take_digits(struct span *text, const char *leads)
{
    *text = span_skip(*text, text->len && strchr(leads, text->data[0]));
    size_t digits = span_leading_digits(*text);
    *text = span_skip(*text, digits);
    return digits;
}

static bool is_number(struct span word)
{
    if (!take_digits(&word, "-") || (word.len && word.data[0] == '.' && !take_digits(&word, ".")))
        return false;
    if (!word.len || (word.data[0] | 0x20) != 'e')
        return !word.len;
    word = span_skip(word, 1);
    return take_digits(&word, "+-") && !word.len;
}

// A number or a truth value; empty for null and what Python writes in its place.
static struct span take_bare_word(struct json_scan *scan)
{
    size_t len = 0;
    do
        while (len < scan->rest.len && is_word_byte(scan->rest.data[len]))
            len++;
    while (len == scan->rest.len && refill(scan));
    struct span word = {scan->rest.data, len};
    int choice = is_number(word) ? 0 : span_choice(word, "true|false|null|NaN|Infinity|-Infinity");
    if (choice < 0)
        fail_syntax(scan, len == scan->rest.len ? NULL : "a value");
    scan->rest = span_skip(scan->rest, len);
    return choice < 2 ? word : SPAN("");
}

// The UTF-16 unit of the \u escape at the start, or -1.
static int32_t escaped_unit(struct span text)
{
    if (text.len < ESCAPE_BYTES || text.data[0] != '\\' || text.data[1] != 'u')
        return -1;
    int32_t unit = 0;
    for (size_t i = 2; i < ESCAPE_BYTES; i++) {
        int digit = hex_digit_value(text.data[i]);
        if (digit < 0)
            return -1;
        unit = unit * 16 + digit;
    }
    return unit;
}

// Adds the character that the escape at the start stands for, and returns the escape's length.
static size_t add_escape(const struct json_scan *scan, struct span text, struct buf *out)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    int32_t unit = escaped_unit(text);
    if (unit < 0) {
        const char *letter = memchr(letters, text.data[1], sizeof letters - 1);
        if (!letter)
            fail_at(scan->at, "bad JSON: an unknown escape at %s", quoted(text).text);
        buf_add_char(out, meanings[letter - letters]);
        return 2;
    }
    // Two surrogates, a high and a low one, make one character.
    int32_t low = unit / 0x400 == 0xd800 / 0x400 ? escaped_unit(span_skip(text, ESCAPE_BYTES)) : -1;
    if (low / 0x400 == 0xdc00 / 0x400) {
        utf8_add(out, (uint32_t)(0x10000 + unit % 0x400 * 0x400 + low % 0x400));
        return (size_t)2 * ESCAPE_BYTES;
    }
    utf8_add(out, unit >= 0xd800 && unit < 0xe000 ? REPLACEMENT : (uint32_t)unit);
    return ESCAPE_BYTES;
}

static void add_unescaped(const struct json_scan *scan, struct span written, struct buf *out)
{
    // Text at hand is a line, which the line reader has checked.
    if (scan->source && !utf8_is_valid(written))
        fail_at(scan->at, "invalid UTF-8; convert the file with iconv");
    for (const char *escape; (escape = span_find(written, '\\'));) {
        buf_add(out, span_between(written.data, escape));
        written = span_between(escape, span_end(written));
        written = span_skip(written, add_escape(scan, written, out));
    }
    buf_add(out, written);
}

bool json_at_end(struct json_scan *scan)
{
    return peek(scan) < 0;
}

bool json_enter(struct json_scan *scan, char bracket)
{
    if (!take_byte(scan, bracket))
        return false;
    if (++scan->depth > DEPTH_MOST)
        fail_at(scan->at, "the JSON is nested deeper than the limit of %d", DEPTH_MOST);
    scan->just_entered = true;
    return true;
}

static inline bool next_value(struct json_scan *scan, char closer, const char *expected)
{
    bool is_first = scan->just_entered;
    scan->just_entered = false;
    if (take_byte(scan, closer)) {
        scan->depth--;
        return false;
    }
    if (!is_first && !take_byte(scan, ','))
        fail_syntax(scan, expected);
    return true;
}

bool json_next_item(struct json_scan *scan)
{
    return next_value(scan, ']', "a comma or ]");
}

bool json_next_member(struct json_scan *scan, struct span *key)
{
    if (!next_value(scan, '}', "a comma or }"))
        return false;
    if (peek(scan) != '"')
        fail_syntax(scan, "a key in double quotes");
    *key = take_string(scan);
    if (scan->source || span_find(*key, '\\')) {
        scan->key.len = 0;
        add_unescaped(scan, *key, &scan->key);
        *key = buf_span(&scan->key);
    }
    if (!take_byte(scan, ':'))
        fail_syntax(scan, "a colon");
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): json_enter limits the depth
void json_skip(struct json_scan *scan)
{
    struct span key;
    if (peek(scan) == '"')
        take_string(scan);
    else if (json_enter(scan, '['))
        while (json_next_item(scan))
            json_skip(scan);
    else if (json_enter(scan, '{'))
        while (json_next_member(scan, &key))
            json_skip(scan);
    else
        take_bare_word(scan);
}

bool json_add_text(struct json_scan *scan, struct buf *out)
{
    int first = peek(scan);
    if (first == '[' || first == '{') {
        json_skip(scan);
        return false;
    }
    if (first == '"')
        add_unescaped(scan, take_string(scan), out);
    else
        buf_add(out, take_bare_word(scan));
    return true;
}

struct span json_take(struct json_scan *scan)
{
    peek(scan);
    const char *start = scan->rest.data;
    json_skip(scan);
    return span_between(start, scan->rest.data);
}
