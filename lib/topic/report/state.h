// What the report's steps share. Row i of the table is topic i.
#pragma once

#include <math.h>

#include "text/topic_word.h"
#include "topic/report/sources.h"
#include "topic/table/score_sheets.h"

struct report_state {
    const struct report_job *job;
    struct topic_sources sources; // source i is the table's file i
    // The words to look for in a corpus: each topic's first ones that give distinct tokens.
    struct topic_set topics;
    ARRAY(enum topic_word_kind) kinds; // by word of `topics`
    struct column given;               // by word: how it was first given
    struct score_table table;
};

// A score of the topics, with room for every row.
static inline struct column *add_score_column(struct report_state *report, const char *name)
{
    struct sheet *sheet = &report->table.topics;
    struct column *column = sheet_add_column(sheet, span_of(name), COLUMN_SCORE);
    ARRAY_RESERVE(column->values, sheet->rows);
    column->values.len = sheet->rows;
    return column;
}

// A figure of each source as a whole, NA until it is set.
static inline struct column *add_figure_column(struct report_state *report, const char *name,
                                               enum column_kind kind)
{
    struct column *column = sheet_add_column(&report->table.files, span_of(name), kind);
    for (size_t i = 0; i < report->sources.len; i++)
        ARRAY_PUSH(column->values, NAN);
    return column;
}
