// CSV as programs and spreadsheets write it.
#include "import/columns.h"
#include "import/job.h"
#include "input/column_plan.h"
#include "input/csv_table.h"
#include "io/output.h"

static void find_columns(const struct csv_head *head, const struct wanted_columns *columns,
                         size_t *positions)
{
    for (size_t i = 0; i < columns->len; i++) {
        size_t number = columns->items[i].number;
        struct span name = columns->items[i].name;
        positions[i] = number - 1;
        if (number && number <= head->row.fields)
            continue;
        size_t found = head->is_header ? csv_find_name(head->row.line, name, &positions[i]) : 0;
        if (found > 1)
            fail_at(head->row.at, "%zu columns are named %s; pick one by its number", found,
                    quoted(name).text);
        if (!found) {
            struct buf cause = {0};
            buf_printf(&cause, "there is no column %s", quoted(name).text);
            fail_with_columns(&head->row, cause.data);
        }
    }
}

static void convert_file(struct lines *lines, const struct csv_rules *rules,
                         const struct wanted_columns *columns, bool *names_wanted)
{
    struct csv_table table;
    csv_table_open(&table, lines, rules);
    const struct csv_head *head = &table.head;
    size_t *positions = NEW_ARRAY(size_t, columns->len), count = columns->len;
    struct buf *out = output_buf();
    if (head->row.fields) {
        find_columns(head, columns, positions);
        if (!head->is_header && rules->header != CSV_NO_HEADER)
            fail_at(head->row.at, "this row is data, not a header; give --no-header");
        for (size_t i = 0; *names_wanted && i < count; i++)
            buf_add_field(out, record_field(&head->row, positions[i]), i + 1 < count ? '\t' : '\n');
        *names_wanted = false;
    }
    for (struct record line; lines_next(lines, &line); output_rows_done())
        for (size_t i = 0, cells = csv_table_add(&table, &line) ? count : 0; i < cells; i++)
            field_add_plain(out, csv_row_cell(&table.row, table.row_names + positions[i]),
                            i + 1 < count ? '\t' : '\n');
    csv_row_check_end(&table.row);
    csv_table_release(&table);
    free(positions);
}

static char parse_delimiter(const char *given)
{
    if (span_choice(span_of(given), "tab|\\t") >= 0)
        return '\t';
    if (strlen(given) != 1 || (uint8_t)given[0] >= 0x80 || strchr("\"\r\n", given[0]))
        fail_usage("--delimiter takes one ASCII character, or the word tab");
    return given[0];
}

void import_csv(const struct import_job *job)
{
    struct wanted_columns columns = columns_parse(job->columns);
    ARRAY(struct span) names = {0};
    for (size_t i = 0; i < columns.len; i++)
        if (!columns.items[i].number)
            ARRAY_PUSH(names, columns.items[i].name);
    if (job->no_header && (job->header || names.len))
        fail_usage("with --no-header the columns have no names: give numbers, and no -H");
    struct csv_rules rules = {
        .kind = STREAM_DOCUMENTS,
        .names = names.items,
        .name_count = names.len,
        .header = job->no_header ? CSV_NO_HEADER : CSV_HEADER_UNLESS_RECORD,
        .delimiter = (char)(job->delimiter ? parse_delimiter(job->delimiter) : '\0'),
        .no_quotes = job->no_quotes,
    };
    bool names_wanted = job->header;
    for (size_t i = 0; import_input(job, i); i++) {
        struct lines *lines = lines_open_saved(source_open(import_input(job, i)), job->encoding);
        convert_file(lines, &rules, &columns, &names_wanted);
        lines_close(lines);
    }
    free(names.items);
    columns_release(&columns);
}
