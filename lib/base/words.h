// Words split by runs of white space, as outside formats have them.
#pragma once

#include "base/span.h"

static inline bool take_word(struct span *rest, struct span *word)
{
    const char *at = rest->data, *end = span_end(*rest);
    while (at < end && is_ascii_space(*at))
        at++;
    const char *start = at;
    while (at < end && !is_ascii_space(*at))
        at++;
    *word = span_between(start, at);
    *rest = span_between(at, end);
    return word->len;
}
