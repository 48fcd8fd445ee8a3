#include "import/columns.h"

#include "base/number.h"
#include "base/unicode.h"
#include "text/fold.h"

struct wanted_columns columns_parse(const char *list)
{
    struct wanted_columns columns = {0};
    struct folder folder = {0};
    struct buf text = {0};
    for (struct span rest = span_of(list), name; span_split(&rest, ',', &name);) {
        struct wanted_column column = {.name = span_trim(name)};
        uint64_t number = 0;
        bool is_number = parse_count(column.name, &number);
        if (!column.name.len || !utf8_is_valid(name) || (is_number && !number))
            fail_usage("--columns takes names, or numbers from 1, split by commas; not %s",
                       quoted(span_of(list)).text);
        column.number = is_number ? number : 0;
        text.len = 0;
        buf_add(&text, name);
        fold_name(&folder, buf_span(&text), &column.folded);
        ARRAY_PUSH(columns, column);
    }
    folder_release(&folder);
    buf_release(&text);
    return columns;
}

void columns_release(struct wanted_columns *columns)
{
    for (size_t i = 0; i < columns->len; i++)
        buf_release(&columns->items[i].folded);
    free(columns->items);
}
