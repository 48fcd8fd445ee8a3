#include "export/cells.h"

void cell_add(struct buf *out, const char *lead, struct span text, const char *special)
{
    bool needs_quotes = span_find(text, '"');
    for (; *special && !needs_quotes; special++)
        needs_quotes = span_find(text, *special);
    if (needs_quotes)
        buf_add_char(out, '"');
    buf_add(out, span_of(lead));
    for (struct span rest = text, piece; span_split(&rest, '"', &piece);) {
        buf_add(out, piece);
        buf_add(out, rest.data ? SPAN("\"\"") : SPAN(""));
    }
    if (needs_quotes)
        buf_add_char(out, '"');
}
