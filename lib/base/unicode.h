// UTF-8 and the Unicode tables: the project's whole use of utf8proc.
#pragma once

#include "base/buf.h"

enum unicode_kind {
    UNICODE_OTHER,
    UNICODE_LETTER, // or digit
    UNICODE_MARK
};

// The length of the valid character at the start of `text`, or 0.
size_t utf8_valid_length(struct span text);
bool utf8_is_valid(struct span text);
void utf8_add(struct buf *out, uint32_t code_point);
// The columns that valid text takes up on a terminal.
size_t unicode_width(struct span utf8);
enum unicode_kind unicode_kind(uint32_t code_point);
// The letter without its accents.
uint32_t unicode_base_letter(uint32_t code_point);
// Adds valid UTF-8 in NFKC, case-folded if asked, without invisible characters such as the soft
// hyphen. Slow, and quadratic in a run of marks: text/fold.h is the way to call it.
void unicode_normalise(struct span text, bool fold_case, struct buf *out);
// True if the character normalises the same whatever comes before it.
bool unicode_starts_afresh(uint32_t code_point, bool fold_case);

// True before eight bytes of ASCII, enough to be worth a vector kernel. It reads all eight.
static inline bool starts_with_ascii_run(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return !(bytes & 0x8080808080808080);
}

// Reads one character of text known to be valid.
static inline uint32_t utf8_next(const char **cursor)
{
    const uint8_t *at = (const uint8_t *)*cursor;
    if (at[0] < 0x80) {
        *cursor += 1;
        return at[0];
    }
    if (at[0] < 0xe0) {
        *cursor += 2;
        return (at[0] & 0x1fU) << 6 | (at[1] & 0x3fU);
    }
    if (at[0] < 0xf0) {
        *cursor += 3;
        return (at[0] & 0xfU) << 12 | (at[1] & 0x3fU) << 6 | (at[2] & 0x3fU);
    }
    *cursor += 4;
    return (at[0] & 7U) << 18 | (at[1] & 0x3fU) << 12 | (at[2] & 0x3fU) << 6 | (at[3] & 0x3fU);
}
