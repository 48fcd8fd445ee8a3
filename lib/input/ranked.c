#include "input/ranked.h"

void ranked_add_header(struct buf *out, struct span query, const char *columns)
{
    buf_add(out, query);
    buf_printf(out, "rank\tscore\t%s\n", columns);
}

void ranked_add_none(struct buf *out, struct span query, const char *columns)
{
    buf_add(out, query);
    buf_add(out, SPAN("0\t\t"));
    for (; *columns; columns++)
        if (*columns == '\t')
            buf_add_char(out, '\t');
    buf_add_char(out, '\n');
}

uint64_t ranked_parse(struct place at, const char *stream, struct span rank, struct span found)
{
    uint64_t number;
    rank = span_trim(rank);
    if (!parse_count(rank, &number))
        fail_at(at, "expected %s, but the rank is %s%s", stream, quoted(rank).text,
                span_equal_nocase(rank, SPAN("rank")) ? "; for a header, give -H" : "");
    if (!number && span_trim(found).len)
        fail_at(at, "a row of rank 0 says that nothing was found; ranks start at 1");
    return number;
}
