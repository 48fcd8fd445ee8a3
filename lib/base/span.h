// Borrowed runs of bytes. A span never owns, and is not NUL-terminated.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct span {
    const char *data;
    size_t len;
};

#define SPAN(literal) ((struct span){"" literal, sizeof(literal) - 1})

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *span_end(struct span text)
{
    return text.data + text.len;
}

static inline struct span span_skip(struct span text, size_t bytes)
{
    return (struct span){text.data + bytes, text.len - bytes};
}

static inline bool span_equal(struct span a, struct span b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.data, b.data, a.len) == 0);
}

static inline bool span_is(struct span text, const char *string)
{
    return span_equal(text, span_of(string));
}

static inline bool span_starts_with(struct span text, struct span prefix)
{
    return text.len >= prefix.len && span_equal((struct span){text.data, prefix.len}, prefix);
}

static inline bool span_ends_with(struct span text, struct span suffix)
{
    return text.len >= suffix.len && span_equal(span_skip(text, text.len - suffix.len), suffix);
}

static inline const char *span_find(struct span text, char byte)
{
    return text.len ? memchr(text.data, byte, text.len) : NULL;
}

// Takes the next piece, empty ones too, off `rest`, whose data becomes NULL after the last:
//     for (struct span rest = line, field; span_split(&rest, '\t', &field);)
static inline bool span_split(struct span *rest, char separator, struct span *piece)
{
    if (!rest->data)
        return false;
    const char *found = span_find(*rest, separator);
    *piece = found ? span_between(rest->data, found) : *rest;
    *rest = found ? span_skip(*rest, piece->len + 1) : (struct span){0};
    return true;
}

// The same, passing over empty pieces.
static inline bool span_next_word(struct span *rest, char separator, struct span *word)
{
    while (span_split(rest, separator, word))
        if (word->len)
            return true;
    return false;
}

static inline bool is_ascii_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_ascii_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_utf8_tail(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static inline struct span span_trim(struct span text)
{
    while (text.len && is_ascii_space(text.data[0]))
        text = span_skip(text, 1);
    while (text.len && is_ascii_space(text.data[text.len - 1]))
        text.len--;
    return text;
}

static inline size_t span_leading_digits(struct span text)
{
    size_t digits = 0;
    while (digits < text.len && is_ascii_digit(text.data[digits]))
        digits++;
    return digits;
}

static inline struct span span_without_last_digits(struct span text)
{
    while (text.len && is_ascii_digit(text.data[text.len - 1]))
        text.len--;
    return text;
}

// Byte order, a prefix first.
int span_compare(struct span a, struct span b);
bool span_equal_nocase(struct span a, struct span b);
// The position of `word` among `choices`, which are split by '|', in any letter case; or -1.
int span_choice(struct span word, const char *choices);
// Takes the last piece off `rest`, and the separator before it.
struct span span_cut_last(struct span *rest, char separator);
size_t span_code_points(struct span utf8);
