#include "input/csv_row.h"

#include <csv.h>

#include "io/lines.h"

enum {
    CELLS_MOST = 1 << 24
};

struct csv_state {
    struct csv_parser parser;
    enum csv_step step;
    uint64_t cell_line; // where the unfinished cell began
    uint64_t line;
};

void csv_row_init(struct csv_row *row, char delimiter, bool quotes)
{
    *row = (struct csv_row){.state = NEW(struct csv_state)};
    row->state->step = CSV_ROW_DONE;
    csv_init(&row->state->parser, CSV_STRICT | CSV_REPALL_NL);
    // A line never holds a NUL, so that stands for none.
    csv_set_delim(&row->state->parser, (unsigned char)delimiter);
    csv_set_quote(&row->state->parser, quotes ? '"' : '\0');
}

void csv_row_release(struct csv_row *row)
{
    csv_free(&row->state->parser);
    free(row->state);
    buf_release(&row->text);
    free(row->ends.items);
}

static void end_cell(void *text, size_t len, void *context)
{
    struct csv_row *row = context;
    if (row->ends.len == CELLS_MOST)
        fail_at(row->at, "the row has more cells than the limit of %d", CELLS_MOST);
    buf_add_bytes(&row->text, text, len);
    ARRAY_PUSH(row->ends, (uint32_t)row->text.len);
    row->state->cell_line = row->state->line;
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((struct csv_row *)context)->state->step = CSV_ROW_DONE;
}

// Strict, except that a quote inside an unquoted cell (5" nail) is text.
static bool parse(struct csv_row *row, struct span text)
{
    struct csv_parser *parser = &row->state->parser;
    for (;;) {
        text = span_skip(text, csv_parse(parser, text.data, text.len, end_cell, end_row, row));
        if (!text.len)
            return true;
        if (csv_error(parser) != CSV_EPARSE)
            fail("out of memory");
        if (parser->quoted)
            return false;
        csv_set_opts(parser, CSV_REPALL_NL);
        text = span_skip(text, csv_parse(parser, text.data, 1, end_cell, end_row, row));
        csv_set_opts(parser, CSV_STRICT | CSV_REPALL_NL);
    }
}

enum csv_step csv_row_try_line(struct csv_row *row, struct span line, struct place at)
{
    struct csv_state *state = row->state;
    state->line = at.line;
    if (state->step != CSV_ROW_OPEN) {
        line_check_failure_mark(line, at);
        row->at = at;
        row->text.len = row->ends.len = 0;
        state->cell_line = at.line;
        state->step = CSV_ROW_OPEN;
    }
    if (row->text.len + state->parser.entry_pos + line.len > LINE_BYTES_MOST)
        fail_at(row->at, "the row is longer than the limit of 1 GiB; is a quote left open?");
    // libcsv grows a cell by this much at a time, so a fixed step would be quadratic.
    csv_set_blk_size(&state->parser, csv_get_buffer_size(&state->parser) + line.len + 1);
    if (!parse(row, line) || !parse(row, SPAN("\n")))
        csv_row_drop(row);
    return state->step;
}

void csv_row_drop(struct csv_row *row)
{
    csv_fini(&row->state->parser, NULL, NULL, NULL);
    row->state->step = CSV_ROW_BAD;
}

bool csv_row_add_line(struct csv_row *row, struct span line, struct place at)
{
    enum csv_step step = csv_row_try_line(row, line, at);
    struct place opened = {at.file, row->state->cell_line};
    if (step == CSV_ROW_BAD && opened.line == at.line)
        fail_at(at, "text follows a closing quote; double each quote inside a quoted cell, or if "
                    "the file quotes no cell, read it with to-tsv csv --no-quotes");
    if (step == CSV_ROW_BAD)
        fail_at(opened, "a quote is not closed: the next one, on line %ju, does not end a cell",
                (uintmax_t)at.line);
    return step == CSV_ROW_DONE;
}

void csv_row_check_end(const struct csv_row *row)
{
    if (row->state->step == CSV_ROW_OPEN)
        fail_at((struct place){row->at.file, row->state->cell_line},
                "a quote is not closed by the end of the file");
}
