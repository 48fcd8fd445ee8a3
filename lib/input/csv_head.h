// Finds where a CSV table starts, what splits its cells, and whether its first row is a header.
#pragma once

#include "input/csv_row.h"
#include "input/stream.h"
#include "io/lines.h"

struct csv_rules {
    enum stream_kind kind;
    const struct span *names; // that the header is known to hold
    size_t name_count;
    enum {
        CSV_HEADER_IF_CLEAR, // fails if it is not
        CSV_HEADER_UNLESS_RECORD,
        CSV_NO_HEADER
    } header;
    char delimiter; // 0 if it is not given
    bool no_quotes;
    bool is_ragged; // rows may differ in length
};

struct csv_head {
    char delimiter; // 0 for a table of one column
    bool is_header;
    struct record row; // the first one, with tabs between its cells; no fields if there is none
    struct buf row_bytes;
};

// Uses up the titles, and not the first row.
void csv_head_find(struct csv_head *head, struct lines *lines, const struct csv_rules *rules);
// How many of the row's cells have this name: those spelt exactly so, if there are any. Gives the
// position of one.
size_t csv_find_name(struct span row, struct span name, size_t *position);
