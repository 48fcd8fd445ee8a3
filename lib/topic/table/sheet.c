#include "topic/table/sheet.h"

struct column *sheet_add_column(struct sheet *sheet, struct span name, enum column_kind kind)
{
    struct column *column = NEW(struct column);
    column->name = alloc_string(name);
    column->kind = kind;
    ARRAY_PUSH(sheet->columns, column);
    return column;
}

struct column *sheet_find_column(const struct sheet *sheet, struct span name)
{
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (span_equal_nocase(span_of(sheet->columns.items[i]->name), name))
            return sheet->columns.items[i];
    return NULL;
}

struct column *sheet_find_any(const struct sheet *sheet, enum column_kind kind, const char *names)
{
    for (struct span rest = span_of(names), name; span_split(&rest, '|', &name);) {
        struct column *column = sheet_find_column(sheet, name);
        if (column && column->kind == kind)
            return column;
    }
    return NULL;
}

void sheet_move_last(struct sheet *sheet, size_t position)
{
    struct column **columns = sheet->columns.items + position, *last = sheet_last_column(sheet);
    memmove(columns + 1, columns, (sheet->columns.len - position - 1) * sizeof *columns);
    columns[0] = last;
}

void sheet_release(struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->columns.len; i++) {
        column_release(sheet->columns.items[i]);
        free(sheet->columns.items[i]);
    }
    free(sheet->columns.items);
}

void column_add_text(struct column *column, struct span text)
{
    buf_add(&column->text, text);
    ARRAY_PUSH(column->ends, column->text.len);
}

void column_release(struct column *column)
{
    free(column->name);
    free(column->values.items);
    buf_release(&column->text);
    free(column->ends.items);
    free(column->word_counts.items);
    free(column->ranks);
    free(column->models);
}
