#include "input/csv_table.h"

#include "input/sniff.h"

void csv_table_open(struct csv_table *table, struct lines *lines, const struct csv_rules *rules)
{
    *table = (struct csv_table){.is_ragged = rules->is_ragged};
    // A quoted cell may hold blank lines, and any byte.
    lines_layout(lines)->keep_blank = lines_layout(lines)->verbatim = true;
    csv_head_find(&table->head, lines, rules);
    csv_row_init(&table->row, table->head.delimiter, !rules->no_quotes);
}

void csv_table_release(struct csv_table *table)
{
    csv_row_release(&table->row);
    buf_release(&table->head.row_bytes);
    buf_release(&table->header);
}

static void check_width(struct csv_table *table)
{
    const struct csv_row *row = &table->row;
    size_t cells = row->ends.len;
    if (!table->data_width) {
        table->data_width = cells;
        table->row_names =
            cells == table->width + 1 &&
            sniff_is_row_name((struct span){&table->header_start, 1},
                              (struct span){table->row_ends, 2}, csv_row_cell(row, cells - 1));
        table->width += table->row_names;
    }
    if (table->is_ragged || cells == table->width ||
        (cells == table->data_width && cells > table->width &&
         row->ends.items[table->width - 1] == row->text.len))
        return;
    fail_at(row->at, "%zu cell%s where the %s has %zu; %s", cells, cells == 1 ? "" : "s",
            table->head.is_header ? "header" : "first row", table->width,
            cells > table->width ? "a cell that holds the delimiter needs quotes, and each column "
                                   "a name (in R, row.names=FALSE)"
                                 : "is the row cut short, or a note under the table?");
}

// Most files with tabs quote nothing, and there a stray quote takes in the rows up to the next one.
static void refuse_swallowed_rows(struct csv_table *table, const struct record *line, bool is_done)
{
    bool starts = table->row.at.line == line->at.line;
    if (table->head.delimiter != '\t' || table->quotes_cells)
        return;
    table->quotes_cells = memmem(line->line.data, line->line.len, "\"\"", 2) ||
                          (!(starts && is_done) && line->fields != table->width);
    if (is_done && !starts && !table->quotes_cells)
        fail_at(table->row.at,
                "a quoted cell runs to line %ju, over what look like rows; if they are, read "
                "the file with to-tsv csv --no-quotes",
                (uintmax_t)line->at.line);
}

bool csv_table_add(struct csv_table *table, const struct record *line)
{
    const struct csv_row *row = &table->row;
    bool is_done = csv_row_add_line(&table->row, line->line, line->at);
    refuse_swallowed_rows(table, line, is_done);
    if (row->at.line == line->at.line)
        table->row_ends[0] = line->line.data[0];
    if (!is_done)
        return false;
    // The head's row gives the width even if it is empty, since columns were picked by it.
    if (!table->width) {
        table->width = row->ends.len;
        if (table->head.is_header) {
            buf_add(&table->header, buf_span(&row->text));
            table->header_start = table->row_ends[0];
            return false;
        }
    }
    if (!row->text.len)
        return false;
    table->row_ends[1] = span_end(line->line)[-1];
    // The header comes again where files were joined with cat.
    if (table->width > 1 && span_equal(buf_span(&row->text), buf_span(&table->header)))
        return false;
    check_width(table);
    return true;
}

static void add_line(void *context, const struct record *line, struct lines *out)
{
    struct csv_table *table = context;
    const struct csv_row *row = &table->row;
    bool is_first = !table->width;
    if (!csv_table_add(table, line) && !(is_first && table->width))
        return;
    struct buf *text = stage_line(out, row->at.line);
    size_t end = table->is_ragged ? row->ends.len : table->width;
    for (size_t i = table->row_names; i < end; i++)
        field_add_plain(text, csv_row_cell(row, i), i + 1 < end ? '\t' : '\n');
}

static void check_end(void *context, struct lines *out)
{
    (void)out;
    csv_row_check_end(&((struct csv_table *)context)->row);
}

static void free_table(void *context)
{
    csv_table_release(context);
    free(context);
}

struct lines *csv_stage(struct lines *input, const struct csv_rules *rules, bool *is_header)
{
    struct csv_table *table = NEW(struct csv_table);
    csv_table_open(table, input, rules);
    *is_header = table->head.is_header;
    struct lines *lines =
        lines_through(input, (struct stage){table, add_line, check_end, free_table});
    lines_layout(lines)->keep_blank = false; // they only keep the lines' numbers
    return lines;
}
