// A table in memory, column by column: what score-table lays out. Empty when zeroed.
#pragma once

#include "base/buf.h"

enum column_kind {
    COLUMN_LABEL,
    COLUMN_WORDS,
    COLUMN_COUNT, // a number that is neither good nor bad
    COLUMN_SCORE  // NaN is NA
};

struct column {
    char *name;
    enum column_kind kind;
    ARRAY(double) values; // of a count or a score
    struct buf text;      // of a label or words
    ARRAY(size_t) ends;
    // Only in a summary of topics' scores:
    const char *statistic;
    ARRAY(size_t) scored;
};

struct sheet {
    ARRAY(struct column *) columns;
    size_t rows;
};

// The column stays where it is as others are added.
struct column *sheet_add_column(struct sheet *sheet, struct span name, enum column_kind kind);
// The first with that name, in any letter case; or NULL.
struct column *sheet_find_column(const struct sheet *sheet, struct span name);
void sheet_move_last_first(struct sheet *sheet);
void sheet_release(struct sheet *sheet);

void column_add_text(struct column *column, struct span text);
void column_release(struct column *column);

static inline struct column *sheet_last_column(const struct sheet *sheet)
{
    return sheet->columns.items[sheet->columns.len - 1];
}

static inline struct span column_text(const struct column *column, size_t row)
{
    size_t start = row ? column->ends.items[row - 1] : 0;
    return (struct span){column->text.data + start, column->ends.items[row] - start};
}

static inline bool column_is_text(const struct column *column)
{
    return column->kind == COLUMN_LABEL || column->kind == COLUMN_WORDS;
}
