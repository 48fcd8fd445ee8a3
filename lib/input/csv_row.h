// Lines of CSV become rows of cells: the project's whole use of libcsv.
#pragma once

#include "base/buf.h"

struct csv_row {
    struct place at; // of its first line
    struct buf text; // the cells, end to end
    ARRAY(uint32_t) ends;
    struct csv_state *state;
};

enum csv_step {
    CSV_ROW_OPEN, // a quoted cell goes on in the next line
    CSV_ROW_DONE, // a blank line gives a row of no cells
    CSV_ROW_BAD   // text follows a closing quote; the next line starts a new row
};

// With a `delimiter` of 0, a row is one cell.
void csv_row_init(struct csv_row *row, char delimiter, bool quotes);
void csv_row_release(struct csv_row *row);

enum csv_step csv_row_try_line(struct csv_row *row, struct span line, struct place at);
// The same, but a bad row fails. True when the row is done.
bool csv_row_add_line(struct csv_row *row, struct span line, struct place at);
// Gives up an open row, so that the next line starts a new one.
void csv_row_drop(struct csv_row *row);
// At the end of the file: fails if a quote is open.
void csv_row_check_end(const struct csv_row *row);

static inline struct span csv_row_cell(const struct csv_row *row, size_t cell)
{
    size_t start = cell ? row->ends.items[cell - 1] : 0;
    return (struct span){row->text.data + start, row->ends.items[cell] - start};
}
