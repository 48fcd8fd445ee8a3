#include "text/fold.h"

#include "base/unicode.h"
#include "simd/text_kernels.h"

enum {
    KNOWN_CHARS = 0x10000,
    // Unicode's stream-safe format allows 30 marks in a row; sorting more would be quadratic.
    CLUSTER_CHARS_MOST = 32
};

// What is known of a character fits a register: its folded bytes, their number (0 if they don't
// fit), and whether it joins the character before it. Zero means that it has not been seen.
enum {
    FOLDED_BYTES_MOST = 6,
    LENGTH_SHIFT = 56
};
static const uint64_t seen_bit = (uint64_t)1 << 48, joins_bit = (uint64_t)1 << 49;

static uint64_t learn(struct folder *folder, uint32_t code_point, struct span character)
{
    uint64_t facts = unicode_starts_afresh(code_point, !folder->keep_case) ? seen_bit : joins_bit;
    if (code_point >= KNOWN_CHARS)
        return facts;
    struct buf folded = {0};
    unicode_normalise(character, !folder->keep_case, &folded);
    if (folded.len <= FOLDED_BYTES_MOST) {
        memcpy(&facts, folded.data, folded.len);
        facts |= (uint64_t)folded.len << LENGTH_SHIFT;
    }
    buf_release(&folded);
    return folder->known[code_point] = facts;
}

static inline uint64_t next_char(struct folder *folder, const char **cursor)
{
    const char *start = *cursor;
    uint32_t code_point = utf8_next(cursor);
    uint64_t facts = code_point < KNOWN_CHARS ? folder->known[code_point] : 0;
    return facts ? facts : learn(folder, code_point, span_between(start, *cursor));
}

// Folds a cluster at a time: a character and those that join it. Most are one character, whose
// folding is known. Stops where plain ASCII resumes, and returns the bytes read.
static size_t fold_clusters(struct folder *folder, struct span text, struct buf *out)
{
    if (!folder->known)
        folder->known = NEW_ARRAY(uint64_t, KNOWN_CHARS);
    const char *start = text.data, *cursor = start, *end = span_end(text);
    uint64_t first = next_char(folder, &cursor);
    for (size_t chars = 1;;) {
        const char *cluster_end = cursor;
        uint64_t next = cursor < end ? next_char(folder, &cursor) : 0;
        if ((next & joins_bit) && chars++ < CLUSTER_CHARS_MOST)
            continue;
        if (chars == 1 && first >> LENGTH_SHIFT) {
            size_t len = out->len;
            memcpy(buf_reserve(out, sizeof first), &first, sizeof first);
            out->len = len + (first >> LENGTH_SHIFT);
        } else {
            unicode_normalise(span_between(start, cluster_end), !folder->keep_case, out);
        }
        if (cluster_end == end || starts_with_ascii_run(cluster_end))
            return (size_t)(cluster_end - text.data);
        start = cluster_end;
        first = next;
        chars = 1;
    }
}

void fold_text(struct folder *folder, struct span text, struct buf *out)
{
    const struct text_kernels *kernels = text_kernels();
    while (text.len) {
        size_t ascii = kernels->copy_ascii(text.data, text.len, !folder->keep_case,
                                           buf_reserve(out, text.len));
        // An accent may follow the last ASCII letter.
        ascii -= ascii > 0 && ascii < text.len;
        out->len += ascii;
        text = span_skip(text, ascii);
        if (text.len)
            text = span_skip(text, fold_clusters(folder, text, out));
    }
}

// The length of the white space at `text`. NFKC has made spaces of all but these.
static inline size_t space_length(const char *text)
{
    if ((uint8_t)text[0] < 0x80)
        return is_ascii_space(text[0]);
    if (memcmp(text, "\xc2\x85", 2) == 0)
        return 2;
    bool wide =
        !memcmp(text, "\u1680", 3) || !memcmp(text, "\u2028", 3) || !memcmp(text, "\u2029", 3);
    return wide ? 3 : 0;
}

// Whether it is ASCII with no white space but single spaces within, as most names are.
static bool is_plainly_spaced(struct span text)
{
    const uint64_t ones = 0x0101010101010101, high_bits = ones << 7;
    uint64_t odd = 0, space_before = 0x80;
    for (size_t at = 0; at < text.len; at += sizeof(uint64_t)) {
        uint64_t word, left = text.len - at;
        memcpy(&word, text.data + at, sizeof word);
        uint64_t inside = left < sizeof word ? high_bits >> 8 * (sizeof word - left) : high_bits;
        // Adding sets the high bit of each ASCII byte from a given one up.
        uint64_t spaces = ~(word + (0x80 - '!') * ones) & inside;
        odd |= (word | ~(word + (0x80 - ' ') * ones)) & inside;
        odd |= spaces & (spaces << 8 | space_before);
        space_before = spaces >> 56;
    }
    return !odd && text.len && text.data[text.len - 1] != ' ';
}

void fold_name(struct folder *folder, struct span text, struct buf *out)
{
    size_t start = out->len, kept = start;
    fold_text(folder, text, out);
    if (is_plainly_spaced(span_skip(buf_span(out), start)))
        return;
    char *bytes = out->data;
    bool after_space = true;
    for (size_t at = start, end = out->len; at < end;) {
        size_t space = space_length(bytes + at);
        bytes[kept] = (char)(space ? ' ' : bytes[at]);
        kept += !(space && after_space);
        after_space = space;
        at += MAX(space, 1);
    }
    out->len = kept - (after_space && kept > start);
}

void folder_release(struct folder *folder)
{
    free(folder->known);
    folder->known = NULL;
}
