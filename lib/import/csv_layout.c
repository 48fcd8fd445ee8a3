#include "import/csv_layout.h"

#include "base/number.h"
#include "text/fold.h"

enum {
    GUESSES_MOST = 4,
    HEAD_ROWS_MOST = 100,
    HEAD_BYTES_MOST = 1 << 20
};

struct shape {
    uint64_t line;
    size_t cells;
    size_t filled; // cells that are not empty
    size_t named;  // columns whose name is in the row
    bool is_title; // only the first cell is filled
    bool has_number, starts_with_number;
};

// The rows, empty ones aside, as they are under one delimiter.
struct guess {
    char delimiter;
    struct csv_row row;
    struct shape shapes[HEAD_ROWS_MOST];
    size_t count;
};

struct search {
    const struct csv_rules *rules;
    size_t names; // columns given by name
    struct guess guesses[GUESSES_MOST];
    size_t guess_count;
    struct folder folder;
};

// How many cells have the column's name; those spelt exactly so, if there are any.
static size_t find_name(const struct csv_row *row, const struct column *column,
                        struct folder *folder, size_t *position)
{
    size_t exact = 0, alike = 0;
    struct buf folded = {0};
    for (size_t cell = 0; cell < row->ends.len; cell++) {
        struct span name = span_trim(csv_row_cell(row, cell));
        folded.len = 0;
        fold_name(folder, name, &folded);
        bool is_exact = span_equal(name, column->name);
        bool is_alike = span_equal(buf_span(&folded), buf_span(&column->folded));
        *position = is_exact || (is_alike && !exact) ? cell : *position;
        exact += is_exact;
        alike += is_alike;
    }
    buf_release(&folded);
    return exact ? exact : alike;
}

static struct shape shape_of(struct search *search, const struct csv_row *row)
{
    struct shape shape = {.line = row->at.line, .cells = row->ends.len};
    for (size_t cell = 0; cell < shape.cells; cell++) {
        double number;
        shape.filled += csv_row_cell(row, cell).len > 0;
        shape.has_number |= parse_real(csv_row_cell(row, cell), &number);
        shape.starts_with_number |= shape.has_number && cell == 0;
    }
    shape.is_title = shape.filled == 1 && csv_row_cell(row, 0).len;
    const struct columns *columns = &search->rules->columns;
    for (size_t i = 0, position = 0; i < columns->len; i++)
        shape.named += !columns->items[i].number &&
                       find_name(row, &columns->items[i], &search->folder, &position);
    return shape;
}

// Reads until a row is plainly the header, or far enough to compare the guesses.
static void read_head(struct search *search, struct text_file *file, struct buf *head)
{
    struct record record;
    for (bool enough = false; !enough && text_file_next(file, &record);) {
        buf_add_field(head, record.line, '\n');
        enough = head->len > HEAD_BYTES_MOST;
        // A book in one row need not be parsed under every guess.
        if (enough && search->guesses[0].count)
            return;
        for (size_t i = 0; i < search->guess_count; i++) {
            struct guess *guess = &search->guesses[i];
            if (csv_row_try_line(&guess->row, record.line, record.at) != CSV_ROW_DONE ||
                !guess->row.text.len)
                continue;
            struct shape shape = guess->shapes[guess->count++] = shape_of(search, &guess->row);
            enough |= guess->count == HEAD_ROWS_MOST ||
                      (search->names && shape.named == search->names && !shape.is_title);
        }
    }
}

// True if a row above is as wide and as full, so that this one may be data.
static bool is_below_its_like(const struct guess *guess, const struct shape *row)
{
    for (const struct shape *above = guess->shapes; above < row; above++)
        if (above->cells == row->cells && above->filled >= row->filled)
            return true;
    return false;
}

// The row with most of the names. A title may be one of them too, so a row of other words with it
// wins, if only titles come before.
static bool find_by_names(const struct search *search, struct csv_layout *layout)
{
    struct shape best = {0};
    for (const struct guess *guess = search->guesses; guess < search->guesses + search->guess_count;
         guess++) {
        bool only_titles = true;
        for (const struct shape *row = guess->shapes; row < guess->shapes + guess->count; row++) {
            bool beats_title = best.is_title && only_titles && !row->is_title && !row->has_number;
            bool is_wider = row->line == best.line && row->cells > best.cells;
            only_titles &= row->is_title;
            if (row->named < MAX(best.named, 1) ||
                (row->named == best.named && !beats_title && !is_wider) ||
                (row->has_number && is_below_its_like(guess, row)))
                continue;
            best = *row;
            layout->delimiter = (char)(row->cells > 1 ? guess->delimiter : '\0');
            layout->first_line = row->line;
            layout->skips_full_rows = is_below_its_like(guess, row);
        }
    }
    return best.named;
}

// The commonest width above one, and the number of rows that have it.
static size_t usual_width(const struct guess *guess, size_t *rows)
{
    size_t width = 0;
    *rows = 0;
    for (size_t i = 0; i < guess->count; i++) {
        size_t cells = guess->shapes[i].cells, alike = 0;
        for (size_t k = i; k < guess->count && cells > 1; k++)
            alike += guess->shapes[k].cells == cells;
        if (alike > *rows || (alike && alike == *rows && cells > width)) {
            *rows = alike;
            width = cells;
        }
    }
    return width;
}

// R writes no name for its column of row names, so its header is a cell short of the data.
static bool is_short_header(const struct guess *guess, const struct shape *row, size_t width)
{
    return row->filled > 1 && row->filled == row->cells && row->cells + 1 == width &&
           !row->has_number && row + 1 < guess->shapes + guess->count && row[1].cells == width &&
           row[1].starts_with_number;
}

// The first row that is not a title or a note. Those are narrow, or padded with empty cells.
static const struct shape *header_by_shape(const struct guess *guess, size_t width)
{
    size_t fullest = 0;
    for (size_t i = 0; i < guess->count; i++)
        fullest = MAX(fullest, guess->shapes[i].filled);
    for (const struct shape *row = guess->shapes; row < guess->shapes + guess->count; row++)
        if (is_short_header(guess, row, width) ||
            ((row->cells >= width || row->filled == fullest) && (!row->is_title || fullest == 1) &&
             (row->filled * 2 > fullest || (row->cells == width && row->filled + 1 >= fullest))))
            return row;
    return guess->shapes;
}

// The delimiter under which most rows have one width. A tab is seldom text, so it wins a tie.
static void find_by_shape(const struct search *search, struct csv_layout *layout, const char *file)
{
    const struct guess *best = NULL, *rival = NULL;
    size_t best_rows = 0, best_width = 0;
    for (const struct guess *guess = search->guesses; guess < search->guesses + search->guess_count;
         guess++) {
        size_t rows, width = usual_width(guess, &rows);
        bool ties = best && rows == best_rows && best->delimiter != '\t';
        if (rows > best_rows || (ties && width > best_width)) {
            best = guess;
            best_rows = rows;
            best_width = width;
            rival = NULL;
        } else if (ties && width == best_width) {
            rival = guess;
        }
    }
    if (rival)
        fail_at((struct place){file, 0},
                "either '%c' or '%c' may split the cells; give --delimiter", best->delimiter,
                rival->delimiter);
    // In a list of texts, a few hold a comma.
    if (best && best_rows * 3 < best->count && best->shapes[0].cells == 1)
        best = NULL;
    layout->delimiter = (char)(best ? best->delimiter : '\0');
    layout->first_line =
        best && search->rules->has_header ? header_by_shape(best, best_width)->line : 1;
}

struct csv_layout csv_find_layout(struct text_file *file, const struct csv_rules *rules)
{
    struct search search = {.rules = rules, .guess_count = strlen(rules->delimiters)};
    for (size_t i = 0; i < rules->columns.len; i++)
        search.names += !rules->columns.items[i].number;
    for (size_t i = 0; i < search.guess_count; i++) {
        search.guesses[i].delimiter = rules->delimiters[i];
        csv_row_init(&search.guesses[i].row, rules->delimiters[i], rules->quotes);
    }
    struct csv_layout layout = {0};
    read_head(&search, file, &layout.head);
    if (!find_by_names(&search, &layout))
        find_by_shape(&search, &layout, text_file_name(file));
    if (search.guess_count == 1)
        layout.delimiter = rules->delimiters[0];
    for (size_t i = 0; i < search.guess_count; i++)
        csv_row_release(&search.guesses[i].row);
    folder_release(&search.folder);
    return layout;
}

static _Noreturn void fail_no_column(const struct csv_row *header, const struct column *column)
{
    struct buf names = {0};
    for (size_t cell = 0; cell < header->ends.len && names.len < 600; cell++)
        buf_printf(&names, " %s", quoted(csv_row_cell(header, cell)).text);
    fail_at(header->at, "there is no column %s; this row has %zu:%s", quoted(column->name).text,
            header->ends.len, names.data);
}

void csv_find_columns(const struct csv_row *first, const struct csv_rules *rules, size_t *positions)
{
    struct folder folder = {0};
    for (size_t i = 0; i < rules->columns.len; i++) {
        const struct column *column = &rules->columns.items[i];
        positions[i] = column->number - 1;
        if (column->number && column->number <= first->ends.len)
            continue;
        size_t found = rules->has_header ? find_name(first, column, &folder, &positions[i]) : 0;
        if (!found)
            fail_no_column(first, column);
        if (found > 1)
            fail_at(first->at, "%zu columns are named %s; pick one by its number", found,
                    quoted(column->name).text);
    }
    folder_release(&folder);
}
