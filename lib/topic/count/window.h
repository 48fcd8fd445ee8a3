// The windows in which words are counted, and their names: doc, 10, gensim:10.
#pragma once

#include "base/span.h"

enum {
    WINDOW_TOKENS_MOST = 100000,
    WINDOWS_MOST = 16
};

// Zeroed, it is the whole document.
struct window {
    uint32_t tokens;
    bool gensim; // a word is forgotten when any copy leaves, and an empty text is a window
};

struct window_list {
    struct window items[WINDOWS_MOST];
    size_t len;
};

struct window_name {
    char text[24];
};

bool window_parse(struct span name, struct window *window);
struct window_name window_name(struct window window);
// The value of -w: names split by commas. A repeat is dropped, and a bad name is bad usage.
struct window_list windows_from_option(const char *names);

static inline bool window_equal(struct window a, struct window b)
{
    return a.tokens == b.tokens && a.gensim == b.gensim;
}

// How many windows a document of this many tokens has.
static inline uint32_t windows_in(struct window window, uint32_t tokens)
{
    if (window.tokens && tokens > window.tokens)
        return tokens - window.tokens + 1;
    return tokens || window.gensim;
}
