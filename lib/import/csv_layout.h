// Works out from a CSV file's first lines what splits its cells and which row is its header.
#pragma once

#include "import/columns.h"
#include "import/csv_row.h"
#include "import/text_file.h"

struct csv_rules {
    struct columns columns;
    const char *delimiters; // those to try
    bool quotes;
    bool has_header;
};

struct csv_layout {
    char delimiter;       // 0 for a table of one column
    uint64_t first_line;  // lines before it are titles
    bool skips_full_rows; // some of those lines look like rows of the table
    struct buf head;      // the lines that were read to find out, each with a newline
};

struct csv_layout csv_find_layout(struct text_file *file, const struct csv_rules *rules);
// Fills in each column's position from 0, given the table's first row.
void csv_find_columns(const struct csv_row *first, const struct csv_rules *rules,
                      size_t *positions);
