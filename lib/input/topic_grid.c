#include "input/topic_grid.h"

#include "base/number.h"
#include "input/column_names.h"
#include "input/topic_words.h"

enum {
    WORD_CELLS_LEAST = 3 // fewer after a number may be a name and a topic of one word
};

void topic_grid_add(struct topic_grid *grid, const struct record *row)
{
    if (grid->text.len > LINE_BYTES_MOST)
        fail_at(row->at, "topics in this form are read whole, and the limit is 1 GiB");
    buf_add_field(&grid->text, row->line, '\n');
    ARRAY_PUSH(grid->rows, (struct held_row){grid->text.len, row->at});
}

struct span topic_grid_line(const struct topic_grid *grid, size_t row)
{
    size_t start = row ? grid->rows.items[row - 1].end : 0;
    return (struct span){grid->text.data + start, grid->rows.items[row].end - 1 - start};
}

void topic_grid_release(struct topic_grid *grid)
{
    buf_release(&grid->text);
    free(grid->rows.items);
    *grid = (struct topic_grid){0};
}

bool is_topic_number(struct span cell)
{
    uint64_t number;
    return parse_count(cell, &number) || span_is(cell, "-1");
}

bool is_topic_label(struct span cell, size_t column)
{
    double number;
    cell = column_name(cell);
    cell.len -= span_ends_with(cell, SPAN(":"));
    if (is_topic_name(cell) || span_is(cell, "NA"))
        return true;
    if (!column && cell.len > 1 && span_choice(span_without_last_digits(cell), "t") >= 0)
        return true;
    return parse_real(cell, &number) && span_choice(cell, "inf|infinity") < 0;
}

void refuse_word_cells(struct span line, struct place at)
{
    size_t words = 0, column = 0;
    bool has_label = false;
    for (struct span cell; span_split(&line, '\t', &cell); column++) {
        bool is_label = is_topic_label(cell, column);
        has_label |= is_label;
        words = is_label || !cell.len ? 0 : words + 1;
    }
    if (has_label && words >= WORD_CELLS_LEAST)
        fail_at(at, "this row has a word in each cell, and another has several in its last; add a "
                    "header, such as 'Topic', 'Word 1', 'Word 2'");
}

// The labels run through the last column that has one in every row.
static size_t count_labels(const struct topic_grid *grid)
{
    ARRAY(size_t) labels_in = {0}; // for each column
    size_t count = 0;
    for (size_t row = 0; row < grid->rows.len; row++) {
        struct span rest = topic_grid_line(grid, row), cell;
        for (size_t column = 0; span_split(&rest, '\t', &cell); column++) {
            if (column == labels_in.len)
                ARRAY_PUSH(labels_in, 0);
            labels_in.items[column] += is_topic_label(cell, column);
            // The last cell is a word, such as "2020", if only labels come before it.
            bool is_only_word = !rest.data && count == column;
            if (labels_in.items[column] == grid->rows.len && !(is_only_word && column))
                count = column + 1;
        }
    }
    free(labels_in.items);
    struct record first = {.line = topic_grid_line(grid, 0), .at = grid->rows.items[0].at};
    if (!count)
        fail_at(first.at, "it is unclear which cells are labels and which are words; number the "
                          "topics in the first column, or add a header such as 'topic', 'words' or "
                          "'Word 1', 'Word 2'");
    if (count > 2 && !record_field(&first, count).data[0] &&
        !is_topic_label(record_field(&first, count - 2), 1))
        fail_at(first.at, "the last field is a number, not the words; remove it, or if this is a "
                          "model, make topics of it with top-words");
    return count;
}

static void add_cell(struct buf *out, struct span cell, struct buf *scratch)
{
    scratch->len = 0;
    // R pads short topics so.
    if (!span_is(span_trim(cell), "NA"))
        field_add_unquoted(scratch, span_trim(cell));
    topic_add_word(out, buf_span(scratch));
}

// Under a header, the columns before the first word's are labels, and later ones with other names,
// such as weights, are left out.
static void write_rows(const struct topic_grid *grid, const struct record *header,
                       struct lines *out)
{
    size_t labels = header ? 0 : count_labels(grid);
    for (struct span rest = header ? header->line : (struct span){0}, name;
         span_split(&rest, '\t', &name) && !is_word_name(column_name(name));)
        labels++;
    struct buf scratch = {0};
    for (size_t row = 0; row < grid->rows.len; row++) {
        struct buf *text = stage_line(out, grid->rows.items[row].at.line);
        struct span cells = topic_grid_line(grid, row), names = header ? header->line : SPAN("");
        struct span cell, name;
        for (size_t column = 0; span_split(&cells, '\t', &cell) || column < labels; column++) {
            name = span_split(&names, '\t', &name) ? column_name(name) : SPAN("");
            if (column < labels) {
                field_add_unquoted(text, span_trim(cell));
                buf_add_char(text, '\t');
            } else if (!name.len || is_word_name(name)) {
                add_cell(text, cell, &scratch);
            }
            cell = SPAN("");
        }
        buf_add_char(text, '\n');
    }
    buf_release(&scratch);
}

// Columns with other names, such as a rank or weights, are left out.
static void write_columns(const struct topic_grid *grid, const struct record *header,
                          struct lines *out)
{
    struct span *rests = NEW_ARRAY(struct span, grid->rows.len), cell;
    for (size_t row = 0; row < grid->rows.len; row++) {
        rests[row] = topic_grid_line(grid, row);
        size_t cells = 0;
        for (struct span rest = span_between(rests[row].data, span_end(span_trim(rests[row])));
             span_split(&rest, '\t', &cell);)
            cells++;
        if (cells > header->fields + 1)
            fail_at(grid->rows.items[row].at, "%zu cells where the header has %zu", cells,
                    header->fields);
        // R gives its column of row names no name.
        if (cells > header->fields)
            span_split(&rests[row], '\t', &cell);
    }
    struct buf scratch = {0};
    for (struct span names = header->line, name; span_split(&names, '\t', &name);) {
        struct buf *text = is_topic_name(column_name(name)) ? stage_line(out, 0) : NULL;
        if (text)
            buf_add_field(text, column_name(name), '\t');
        for (size_t row = 0; row < grid->rows.len; row++)
            if (span_split(&rests[row], '\t', &cell) && text)
                add_cell(text, cell, &scratch);
        if (text)
            buf_add_char(text, '\n');
    }
    buf_release(&scratch);
    free(rests);
}

void topic_grid_write_cells(const struct topic_grid *grid, const struct record *header,
                            struct lines *out)
{
    (header && names_topics(header->line) ? write_columns : write_rows)(grid, header, out);
}

static void skip_commas(struct span *text)
{
    while (text->len && (is_ascii_space(text->data[0]) || text->data[0] == ','))
        *text = span_skip(*text, 1);
}

// A topic goes by the number that starts its tuple, as gensim has it, or else by its place.
void topic_grid_write_lists(const struct topic_grid *grid, struct lines *out)
{
    struct span text = span_skip(span_trim(buf_span(&grid->text)), 1);
    struct place at = {grid->rows.items[0].at.file, 0};
    for (uint64_t number = 0; skip_commas(&text), text.len && strchr("[(", text.data[0]);
         number++) {
        struct span digits = span_skip(text, 1);
        digits.len = span_leading_digits(digits);
        if (text.data[0] == '(')
            parse_count(digits, &number);
        struct buf *row = stage_line(out, 0);
        buf_add_count(row, number);
        buf_add_char(row, '\t');
        topic_add_list(row, &text, at);
        buf_add_char(row, '\n');
    }
    if (!span_is(text, "]"))
        fail_at(at, "a list of topics has a list of words for each, and then ends; here it has %s",
                text.len ? quoted(text).text : "no end");
}
