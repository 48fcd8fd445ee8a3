// CSV as programs and spreadsheets write it.
#include "import/csv_layout.h"
#include "import/job.h"
#include "import/rows.h"
#include "io/output.h"

struct table {
    const struct csv_rules *rules;
    struct csv_row row;
    size_t *positions;
    size_t width;                    // of the first row; 0 before it
    size_t data_width;               // of the first row of data, which may end in a delimiter
    struct buf header;               // its cells, end to end
    bool starts_quoted, ends_quoted; // of the row
    bool header_starts_quoted;
    bool totals_noted, tabs_noted;
    char delimiter;
    bool *names_wanted; // -H, until some file's header is written
};

static bool is_all_numbers(const struct columns *columns)
{
    for (size_t i = 0; i < columns->len; i++)
        if (!columns->items[i].number)
            return false;
    return true;
}

static void write_cells(const struct table *table)
{
    struct buf *out = output_buf();
    size_t count = table->rules->columns.len;
    for (size_t i = 0; i < count; i++)
        row_add_value(out, csv_row_cell(&table->row, table->positions[i]),
                      i + 1 < count ? '\t' : '\n');
    output_rows_done();
}

static void start_table(struct table *table)
{
    const struct csv_row *row = &table->row;
    table->width = row->ends.len;
    csv_find_columns(row, table->rules, table->positions);
    if (!table->rules->has_header)
        return;
    buf_add(&table->header, buf_span(&row->text));
    table->header_starts_quoted = table->starts_quoted;
    if (is_all_numbers(&table->rules->columns))
        note_at(row->at, "the row with %s is taken as the header; if it is data, give --no-header",
                quoted(csv_row_cell(row, table->positions[0])).text);
    if (*table->names_wanted)
        write_cells(table);
    *table->names_wanted = false;
}

// R's write.table quotes all text, and its header has no name for the column of row names.
static void start_data(struct table *table)
{
    const struct csv_row *row = &table->row;
    table->data_width = row->ends.len;
    struct span last = span_trim(csv_row_cell(row, row->ends.len - 1));
    double number;
    bool ends_like_r = table->ends_quoted
                           ? last.len
                           : parse_real(last, &number) || span_choice(last, "NA|TRUE|FALSE") >= 0;
    if (!table->header_starts_quoted || !table->starts_quoted || !ends_like_r ||
        row->ends.len != table->width + 1)
        return;
    note_at(row->at, "the header is one name short, so the first cell is taken as R's row name");
    table->width++;
    for (size_t i = 0; i < table->rules->columns.len; i++)
        table->positions[i]++;
}

static void check_width(struct table *table)
{
    const struct csv_row *row = &table->row;
    size_t cells = row->ends.len;
    if (!table->data_width)
        start_data(table);
    if (cells == table->width || (cells == table->data_width && cells > table->width &&
                                  row->ends.items[table->width - 1] == row->text.len))
        return;
    fail_at(row->at, "%zu cell%s where the %s has %zu; %s", cells, cells == 1 ? "" : "s",
            table->rules->has_header ? "header" : "first row", table->width,
            cells > table->width ? "a cell that holds the delimiter needs quotes, and each column "
                                   "a name (in R, row.names=FALSE)"
                                 : "is the row cut short, or a note under the table?");
}

// Only the user can tell a spreadsheet's sums from data.
static void note_totals(struct table *table)
{
    struct span first = csv_row_cell(&table->row, 0);
    if (table->totals_noted || !span_equal_nocase(first, SPAN("total")))
        return;
    note_at(table->row.at, "this row is kept as data; remove it if it holds totals");
    table->totals_noted = true;
}

// In a file that quotes nothing, a stray quote takes in the rows up to the next one.
static void note_swallowed_rows(struct table *table, struct place end)
{
    const struct csv_row *row = &table->row;
    if (end.line == row->at.line || table->delimiter != '\t' || table->tabs_noted ||
        !span_find(buf_span(&row->text), '\t'))
        return;
    note_at(row->at,
            "a quoted cell with tabs runs to line %ju; if those are rows, give --no-quotes",
            (uintmax_t)end.line);
    table->tabs_noted = true;
}

static void read_line(struct table *table, struct span line, struct place at)
{
    const struct csv_row *row = &table->row;
    bool is_done = csv_row_add_line(&table->row, line, at);
    if (row->at.line == at.line)
        table->starts_quoted = span_starts_with(line, SPAN("\""));
    if (!is_done || !row->text.len)
        return;
    table->ends_quoted = span_ends_with(line, SPAN("\""));
    note_swallowed_rows(table, at);
    bool is_first = !table->width;
    if (is_first)
        start_table(table);
    // The header comes again where files were joined with cat.
    if (span_equal(buf_span(&row->text), buf_span(&table->header)) &&
        (is_first || (table->width > 1 && row->ends.len == table->width)))
        return;
    check_width(table);
    note_totals(table);
    write_cells(table);
}

static void convert_file(struct text_file *file, const struct csv_rules *rules, bool *names_wanted)
{
    struct csv_layout layout = csv_find_layout(file, rules);
    struct table table = {
        .rules = rules,
        .delimiter = layout.delimiter,
        .positions = NEW_ARRAY(size_t, rules->columns.len),
        .names_wanted = names_wanted,
    };
    csv_row_init(&table.row, layout.delimiter, rules->quotes);
    struct place at = {text_file_name(file), 1};
    if (layout.skips_full_rows)
        note_at((struct place){at.file, layout.first_line},
                "this row is taken as the header, and the rows above it are left out");
    for (struct span rest = buf_span(&layout.head), line;
         rest.len && span_split(&rest, '\n', &line); at.line++)
        if (at.line >= layout.first_line)
            read_line(&table, line, at);
    buf_release(&layout.head);
    for (struct record record; text_file_next(file, &record);)
        read_line(&table, record.line, record.at);
    csv_row_check_end(&table.row);
    csv_row_release(&table.row);
    buf_release(&table.header);
    free(table.positions);
}

static const char *delimiters_to_try(const char *given)
{
    if (!given)
        return "\t,;|";
    if (span_choice(span_of(given), "tab|\\t") >= 0)
        return "\t";
    if (strlen(given) != 1 || (uint8_t)given[0] >= 0x80 || strchr("\"\r\n", given[0]))
        fail_usage("--delimiter takes one ASCII character, or the word tab");
    return given;
}

void import_csv(const struct import_job *job)
{
    struct csv_rules rules = {
        .columns = columns_parse(job->columns),
        .delimiters = delimiters_to_try(job->delimiter),
        .quotes = !job->no_quotes,
        .has_header = !job->no_header,
    };
    if (job->no_header && (job->header || !is_all_numbers(&rules.columns)))
        fail_usage("with --no-header the columns have no names: give numbers, and no -H");
    bool names_wanted = job->header;
    for (size_t i = 0; import_input(job, i); i++) {
        struct text_file *file = text_file_open(import_input(job, i), job->encoding);
        convert_file(file, &rules, &names_wanted);
        text_file_close(file);
    }
    columns_release(&rules.columns);
}
