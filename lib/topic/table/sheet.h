// A sheet is a table in memory, held column by column as in a spreadsheet. The score table has one
// of topics and one of models, and each layout can write either. Empty when zeroed.
#pragma once

#include "base/buf.h"

enum column_kind {
    COLUMN_LABEL,
    COLUMN_WORDS,
    COLUMN_COUNT, // a number that is neither good nor bad
    COLUMN_SCORE  // NaN is NA
};

// What a summary knows of one model's score, besides its value.
struct model_score {
    double scored, unscored; // topics, in a mean run
    double sd;               // over the runs
    double p;                // against the model that ranks first
    bool is_best;            // it ranks first, and no test leaves that in doubt
    bool may_be_best;        // there is no best, and it is first or can't be told from the first
};

struct column {
    char *name;
    enum column_kind kind;
    ARRAY(double) values; // of a count or a score
    struct buf text;      // of a label or words
    ARRAY(size_t) ends;
    ARRAY(size_t) word_counts; // optional, for a sum: how many words each row's ran over
    double *ranks; // of a score, from 0 (the worst) to 1; NaN for a row that is not ranked
    // Only in the summary:
    const char *statistic;      // how a run's topics were reduced; NULL for a figure of a whole run
    struct model_score *models; // NULL unless each run has a score of its own
};

struct sheet {
    ARRAY(struct column *) columns;
    size_t rows;
};

// The column stays where it is as others are added.
struct column *sheet_add_column(struct sheet *sheet, struct span name, enum column_kind kind);
// The first with that name, in any letter case; or NULL.
struct column *sheet_find_column(const struct sheet *sheet, struct span name);
// The column of this kind with the earliest of the names, which are split by '|'; or NULL.
struct column *sheet_find_any(const struct sheet *sheet, enum column_kind kind, const char *names);
// Moves the last column to this position.
void sheet_move_last(struct sheet *sheet, size_t position);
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
