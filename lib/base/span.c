#include "base/span.h"

#include <strings.h>

int span_compare(struct span a, struct span b)
{
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

bool span_equal_nocase(struct span a, struct span b)
{
    return a.len == b.len && (a.len == 0 || strncasecmp(a.data, b.data, a.len) == 0);
}

int span_choice(struct span word, const char *choices)
{
    int position = 0;
    for (struct span rest = span_of(choices), choice; span_split(&rest, '|', &choice); position++)
        if (span_equal_nocase(word, choice))
            return position;
    return -1;
}

struct span span_cut_last(struct span *rest, char separator)
{
    size_t start = rest->len;
    while (start > 0 && rest->data[start - 1] != separator)
        start--;
    struct span piece = span_skip(*rest, start);
    rest->len = start ? start - 1 : 0;
    return piece;
}

size_t span_code_points(struct span utf8)
{
    const uint64_t low_bits = 0x0101010101010101;
    size_t tails = 0, at = 0;
    for (uint64_t word; at + sizeof word <= utf8.len; at += sizeof word) {
        memcpy(&word, utf8.data + at, sizeof word);
        tails += (word >> 7 & ~word >> 6 & low_bits) * low_bits >> 56; // sums the bytes
    }
    for (; at < utf8.len; at++)
        tails += is_utf8_tail(utf8.data[at]);
    return utf8.len - tails;
}
