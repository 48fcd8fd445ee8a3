#include "text/fold.h"

#include "base/unicode.h"
#include "simd/text_kernels.h"

enum {
    KNOWN_CHARS = 0x10000,
    // Unicode's stream-safe format allows 30 marks in a row; sorting more would be quadratic.
    CLUSTER_CHARS_MOST = 32
};

struct folded_char {
    char bytes[6];
    uint8_t len; // 0 if the bytes are not here
    enum __attribute__((packed)) {
        UNSEEN,
        STARTS_AFRESH,
        JOINS_PREVIOUS
    } role;
};

static struct folded_char describe(const struct folder *folder, struct span character)
{
    const char *cursor = character.data;
    bool afresh = unicode_starts_afresh(utf8_next(&cursor), !folder->keep_case);
    struct folded_char result = {.role = afresh ? STARTS_AFRESH : JOINS_PREVIOUS};
    struct buf folded = {0};
    unicode_normalise(character, !folder->keep_case, &folded);
    if (folded.len <= sizeof result.bytes) {
        memcpy(result.bytes, folded.data, folded.len);
        result.len = (uint8_t)folded.len;
    }
    buf_release(&folded);
    return result;
}

static inline struct folded_char next_char(struct folder *folder, const char **cursor)
{
    const char *start = *cursor;
    uint32_t code_point = utf8_next(cursor);
    if (code_point >= KNOWN_CHARS) {
        bool afresh = unicode_starts_afresh(code_point, !folder->keep_case);
        return (struct folded_char){.role = afresh ? STARTS_AFRESH : JOINS_PREVIOUS};
    }
    if (folder->known[code_point].role == UNSEEN)
        folder->known[code_point] = describe(folder, span_between(start, *cursor));
    return folder->known[code_point];
}

// Folds a cluster at a time: a character and those that join it. Most are one character, whose
// folding is known. Stops before two ASCII characters in a row, and returns the bytes read.
static size_t fold_clusters(struct folder *folder, struct span text, struct buf *out)
{
    if (!folder->known)
        folder->known = NEW_ARRAY(struct folded_char, KNOWN_CHARS);
    const char *start = text.data, *cursor = start, *end = span_end(text);
    struct folded_char first = next_char(folder, &cursor);
    for (size_t chars = 1;;) {
        const char *cluster_end = cursor;
        struct folded_char next = {.role = STARTS_AFRESH};
        if (cursor < end)
            next = next_char(folder, &cursor);
        if (next.role == JOINS_PREVIOUS && chars++ < CLUSTER_CHARS_MOST)
            continue;
        if (chars == 1 && first.len) {
            memcpy(buf_reserve(out, sizeof first), &first, sizeof first);
            out->len += first.len;
        } else {
            unicode_normalise(span_between(start, cluster_end), !folder->keep_case, out);
        }
        if (cluster_end == end || ((cluster_end[0] | cluster_end[1]) & 0x80) == 0)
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

void fold_name(struct folder *folder, struct span text, struct buf *out)
{
    size_t start = out->len, kept = start;
    fold_text(folder, text, out);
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
