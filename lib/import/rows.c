#include "import/rows.h"

void row_add_value(struct buf *out, struct span value, char end)
{
    char *to = buf_reserve(out, value.len + 1);
    for (size_t i = 0; i < value.len; i++)
        to[i] = (char)MAX((uint8_t)value.data[i], ' ');
    to[value.len] = end;
    out->len += value.len + 1;
}

// D or C with six or nine digits. A UMLS concept has seven.
static bool is_bare_mesh_id(struct span id)
{
    uint64_t number;
    return (id.len == 7 || id.len == 10) && (id.data[0] == 'D' || id.data[0] == 'C') &&
           parse_count(span_skip(id, 1), &number);
}

void ids_add(struct buf *ids, struct span more)
{
    for (struct span rest = more, composite; span_split(&rest, '|', &composite);) {
        char separator = '|';
        for (struct span id; span_split(&composite, '+', &id);) {
            id = span_trim(id);
            if (!id.len)
                continue;
            if (ids->len)
                buf_add_char(ids, separator);
            if (is_bare_mesh_id(id))
                buf_add(ids, SPAN("MESH:"));
            buf_add(ids, id);
            separator = '+';
        }
    }
}

void row_add_name(struct buf *out, struct span ids, struct span name)
{
    name = span_trim(name);
    if (!name.len)
        return;
    row_add_value(out, ids, '\t');
    row_add_value(out, name, '\n');
}

size_t split_fields(struct span line, char separator, struct span *fields, size_t most)
{
    size_t count = 0;
    for (struct span field; span_split(&line, separator, &field); count++)
        if (count < most)
            fields[count] = field;
    for (size_t i = count; i < most; i++)
        fields[i] = SPAN("");
    return count;
}

bool filter_passes(const struct text_list *filter, struct span value)
{
    for (size_t i = 0; i < filter->len; i++)
        for (struct span rest = span_of(filter->items[i]), item; span_split(&rest, ',', &item);)
            if (span_equal_nocase(span_trim(item), value))
                return true;
    return !filter->len;
}
