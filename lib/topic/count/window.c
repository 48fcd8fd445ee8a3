#include "topic/count/window.h"

#include <stdio.h>

#include "base/number.h"

#define GENSIM_PREFIX "gensim:"

bool window_parse(struct span name, struct window *window)
{
    struct span prefix = SPAN(GENSIM_PREFIX);
    *window = (struct window){
        .gensim = span_equal_nocase((struct span){name.data, MIN(name.len, prefix.len)}, prefix)};
    name = span_skip(name, window->gensim ? prefix.len : 0);
    if (span_equal_nocase(name, SPAN("doc")))
        return true;
    uint64_t tokens;
    if (!parse_count(name, &tokens) || tokens < 1 || tokens > WINDOW_TOKENS_MOST)
        return false;
    window->tokens = (uint32_t)tokens;
    return true;
}

struct window_name window_name(struct window window)
{
    struct window_name name;
    const char *prefix = window.gensim ? GENSIM_PREFIX : "";
    if (window.tokens)
        snprintf(name.text, sizeof name.text, "%s%u", prefix, window.tokens);
    else
        snprintf(name.text, sizeof name.text, "%sdoc", prefix);
    return name;
}

struct window_list windows_from_option(const char *names)
{
    struct window_list list = {0};
    for (struct span rest = span_of(names), name; span_split(&rest, ',', &name);) {
        struct window window;
        if (!window_parse(span_trim(name), &window))
            fail_usage("--window takes doc, N or gensim:N, with N from 1 to %d, not %s",
                       WINDOW_TOKENS_MOST, quoted(name).text);
        size_t at = 0;
        while (at < list.len && !window_equal(list.items[at], window))
            at++;
        if (at == WINDOWS_MOST)
            fail_usage("--window takes at most %d windows", WINDOWS_MOST);
        list.items[at] = window;
        list.len = MAX(list.len, at + 1);
    }
    return list;
}
