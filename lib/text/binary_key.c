#include "text/binary_key.h"

#include <math.h>

#include "base/unicode.h"

enum {
    SPACED_KEY_BYTES_MOST = 256
};

// What speaks against a reading. Each outweighs all those before it.
enum {
    ODD_KEY = 1,
    ODD_VALUES = 4,
    NO_NEWLINE = 8
};

static bool is_control(char byte)
{
    return (uint8_t)byte < ' ' && !is_ascii_space(byte);
}

bool looks_like_text(struct span bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        if (is_control(bytes.data[i]))
            return false;
    return utf8_is_valid(bytes);
}

// Read out of step, three values in four fall outside this range, as does one that ends in a space.
static bool has_trained_sizes(struct span values)
{
    for (size_t at = 0; at < values.len; at += sizeof(float)) {
        float value;
        memcpy(&value, values.data + at, sizeof value);
        if (value != 0 && !(fabsf(value) > 0x1p-40f && fabsf(value) < 0x1p24f))
            return false;
    }
    return true;
}

static unsigned oddness(struct span rest, size_t space, size_t bytes, bool has_newlines)
{
    struct span after = span_skip(rest, space + 1 + bytes), next_key = after;
    span_split(&(struct span){after.data, MIN(after.len, SPACED_KEY_BYTES_MOST)}, ' ', &next_key);
    return ODD_KEY * !looks_like_text((struct span){rest.data, space}) +
           ODD_KEY * !looks_like_text(next_key) +
           ODD_VALUES * !has_trained_sizes((struct span){rest.data + space + 1, bytes}) +
           NO_NEWLINE * (has_newlines && after.len && after.data[0] != '\n');
}

// The next space that could end the same key, or 0.
static size_t next_space(struct span rest, size_t space, size_t bytes)
{
    size_t end = MIN(rest.len - bytes, SPACED_KEY_BYTES_MOST);
    for (size_t at = space + 1; at < end && !is_control(rest.data[at]); at++)
        if (rest.data[at] == ' ' || rest.data[at] == '\n')
            return rest.data[at] == ' ' ? at : 0;
    return 0;
}

struct key_end binary_key_end(struct span rest, size_t bytes, bool has_newlines)
{
    struct key_end best = {rest.data, false};
    size_t space = next_space(rest, 0, bytes);
    if (!space)
        return best;
    unsigned least = oddness(rest, 0, bytes, has_newlines);
    for (; space; space = next_space(rest, space, bytes)) {
        unsigned odd = oddness(rest, space, bytes, has_newlines);
        if (odd < least)
            best = (struct key_end){rest.data + space, false};
        best.is_doubtful |= odd == least;
        least = MIN(least, odd);
    }
    best.is_doubtful |= !has_newlines && least >= ODD_VALUES;
    return best;
}
