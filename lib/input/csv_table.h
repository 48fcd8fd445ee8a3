// The rows of a CSV table, checked against its first one.
#pragma once

#include "input/csv_head.h"

struct csv_table {
    struct csv_head head;
    struct csv_row row; // the one that csv_table_add has just completed
    size_t row_names;   // 1 if each row starts with a cell that the header doesn't name

    bool is_ragged;
    size_t width;      // of the first row; 0 before it
    size_t data_width; // of the first row of data, which may end in a spare delimiter
    struct buf header; // its cells, end to end
    char header_start; // the first byte of its line
    char row_ends[2];  // the first and the last byte of the row's lines
    bool quotes_cells; // shown by a doubled quote, or by a line in quotes that is no whole row
};

// Uses up the titles. Give all the lines that follow to csv_table_add.
void csv_table_open(struct csv_table *table, struct lines *lines, const struct csv_rules *rules);
// True when the line completes a row of data. Empty rows and the header are passed over.
bool csv_table_add(struct csv_table *table, const struct record *line);
void csv_table_release(struct csv_table *table);

// The table as lines with tabs, its header too.
struct lines *csv_stage(struct lines *input, const struct csv_rules *rules, bool *is_header);
