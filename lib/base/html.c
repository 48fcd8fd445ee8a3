#include "base/html.h"

void buf_add_html(struct buf *out, struct span text)
{
    const char *plain = text.data;
    for (const char *at = text.data; at < span_end(text); at++) {
        if (*at != '&' && *at != '<' && *at != '>' && *at != '"' && *at != '\'')
            continue;
        buf_add(out, span_between(plain, at));
        buf_printf(out, "&#%d;", *at);
        plain = at + 1;
    }
    buf_add(out, span_between(plain, span_end(text)));
}
