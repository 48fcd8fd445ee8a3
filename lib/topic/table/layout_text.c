// The score table as aligned text.
#include "topic/table/layouts.h"

#include <math.h>

#include "base/unicode.h"
#include "io/output.h"

enum {
    GAP = 2,
    PADDED_WIDTH_MOST = 60 // one long label doesn't widen every row
};

// A column's cells are aligned on a point: numbers on their decimal point, text on its start.
struct extent {
    size_t before, after, count;
};

struct text_column {
    const struct column *column;
    struct extent widest;
    size_t width;
};

// A control character would move the cursor, or be an order to the terminal.
static void add_printable(struct buf *out, struct span text)
{
    for (size_t i = 0; i < text.len; i++) {
        uint8_t byte = (uint8_t)text.data[i];
        bool high_control = byte == 0xc2 && i + 1 < text.len && (uint8_t)text.data[i + 1] < 0xa0;
        if (byte < ' ' || byte == 0x7f || high_control)
            buf_add(out, SPAN("\xef\xbf\xbd"));
        else
            buf_add_char(out, (char)byte);
        i += high_control;
    }
}

static void add_spaces(struct buf *out, size_t count)
{
    memset(buf_reserve(out, count), ' ', count);
    out->len += count;
}

// Puts the value in `cell`, and the number of topics scored in `count`.
static struct extent format_cell(const struct column *column, size_t row,
                                 struct score_format format, struct buf *cell, struct buf *count)
{
    cell->len = count->len = 0;
    if (column_is_text(column)) {
        add_printable(cell, column_text(column, row));
        return (struct extent){.after = unicode_width(buf_span(cell))};
    }
    buf_add_score(cell, column->values.items[row], format);
    if (column->statistic)
        buf_printf(count, " (%.9g)", round(column->models[row].scored * 10) / 10);
    const char *point = span_find(buf_span(cell), '.');
    size_t after = point ? (size_t)(cell->data + cell->len - point) : 0;
    return (struct extent){unicode_width(buf_span(cell)) - after, after, count->len};
}

static void format_title(const struct column *column, struct buf *title)
{
    title->len = 0;
    if (column->statistic)
        buf_add_field(title, span_of(column->statistic), ' ');
    add_printable(title, span_of(column->name));
    if (column->statistic)
        buf_add(title, SPAN(" (n)"));
}

static struct text_column measure_column(const struct column *column, size_t rows,
                                         struct score_format format, struct buf *cell,
                                         struct buf *count)
{
    struct extent widest = {0};
    for (size_t row = 0; row < rows && column->kind != COLUMN_WORDS; row++) {
        struct extent extent = format_cell(column, row, format, cell, count);
        widest.before = MAX(widest.before, extent.before);
        widest.count = MAX(widest.count, extent.count);
        if (extent.after <= PADDED_WIDTH_MOST)
            widest.after = MAX(widest.after, extent.after);
    }
    format_title(column, cell);
    size_t title = MIN(unicode_width(buf_span(cell)), PADDED_WIDTH_MOST);
    size_t width = MAX(title, widest.before + widest.after + widest.count);
    if (column_is_text(column))
        widest.after = width;
    else
        widest.before = width - widest.after - widest.count;
    return (struct text_column){column, widest, width};
}

static void end_line(struct buf *out)
{
    while (out->len && out->data[out->len - 1] == ' ')
        out->len--;
    buf_add_char(out, '\n');
    output_rows_done();
}

static void write_titles(const struct text_column *columns, size_t count, struct buf *title)
{
    struct buf *out = output_buf();
    for (const struct text_column *laid = columns; laid < columns + count; laid++) {
        format_title(laid->column, title);
        size_t spare = laid->width - MIN(unicode_width(buf_span(title)), laid->width);
        size_t lead = column_is_text(laid->column) ? 0 : spare;
        add_spaces(out, lead);
        buf_add(out, buf_span(title));
        add_spaces(out, spare - lead + GAP);
    }
    end_line(out);
}

static void write_aligned(const struct sheet *sheet, const size_t *order,
                          struct score_format format)
{
    struct buf cell = {0}, count = {0}, *out = output_buf();
    struct text_column *columns = NEW_ARRAY(struct text_column, sheet->columns.len);
    for (size_t i = 0; i < sheet->columns.len; i++)
        columns[i] = measure_column(sheet->columns.items[i], sheet->rows, format, &cell, &count);
    write_titles(columns, sheet->columns.len, &cell);
    for (size_t row = 0; row < sheet->rows; row++) {
        for (size_t i = 0; i < sheet->columns.len; i++) {
            struct extent widest = columns[i].widest;
            struct extent extent =
                format_cell(columns[i].column, order ? order[row] : row, format, &cell, &count);
            add_spaces(out, widest.before - extent.before);
            buf_add(out, buf_span(&cell));
            add_spaces(out, widest.after - MIN(extent.after, widest.after));
            add_spaces(out, widest.count - extent.count);
            buf_add(out, buf_span(&count));
            add_spaces(out, GAP);
        }
        end_line(out);
    }
    free(columns);
    buf_release(&cell);
    buf_release(&count);
}

// The summary again, with each score's deviation or its p in place of its value.
static void write_over_runs(const struct sheet *summary, bool tests, struct score_format format)
{
    struct sheet sheet = {.rows = summary->rows};
    for (size_t i = 0; i < summary->columns.len; i++) {
        const struct column *from = summary->columns.items[i];
        if (from->kind != COLUMN_LABEL && !from->models)
            continue;
        struct column *to = sheet_add_column(&sheet, span_of(from->name), from->kind);
        for (size_t row = 0; row < sheet.rows; row++) {
            if (from->models)
                ARRAY_PUSH(to->values, tests ? from->models[row].p : from->models[row].sd);
            else
                column_add_text(to, column_text(from, row));
        }
    }
    buf_add(output_buf(), tests
                              ? SPAN("\np of the difference from the best model, which has none:\n")
                              : SPAN("\nStandard deviation over runs:\n"));
    write_aligned(&sheet, NULL, format);
    sheet_release(&sheet);
}

static void write_paragraph(const struct buf *lines)
{
    struct buf *out = output_buf();
    if (lines->len)
        end_line(out);
    for (struct span rest = buf_span(lines), line; span_next_word(&rest, '\n', &line);) {
        add_printable(out, line);
        end_line(out);
    }
}

void layout_text(const struct score_table *table, const struct table_style *style,
                 const size_t *order)
{
    struct buf *out = output_buf();
    if (style->heading) {
        add_printable(out, span_of(style->heading));
        buf_add(out, SPAN("\n\n"));
    }
    write_aligned(&table->summary, NULL, style->scores);
    if (has_several_runs(table))
        write_over_runs(&table->summary, false, style->scores);
    if (has_several_runs(table) && table->summary.rows > 1)
        write_over_runs(&table->summary, true, style->scores);
    if (!style->summary_only) {
        end_line(out);
        write_aligned(&table->topics, order, style->scores);
    }
    write_paragraph(&table->caveats);
    write_paragraph(&table->remarks);
}
