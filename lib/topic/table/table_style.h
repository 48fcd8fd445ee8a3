// How a score table is to be laid out.
#pragma once

#include "base/number.h"

struct table_style {
    enum {
        TABLE_TEXT,
        TABLE_HTML,
        TABLE_TSV,
        TABLE_MARKDOWN,
        TABLE_LATEX
    } format;
    bool summary_only;
    const char *by; // for score_table_group
    const char *sort;
    const char *heading;
    struct score_format scores;
    bool digits_given; // else a page or a paper's table rounds further
};

// clang-format off
#define OPTIONS_TABLE_STYLE(style) \
    OPTION_TEXT(0, "by", "A,B", &(style)->by, "the labels that name each topic's model"), \
    OPTION_CHOICE(0, "format", "text|html|tsv|markdown|latex", &(style)->format, \
                  "the layout (text)"), \
    OPTION_FLAG(0, "summary", &(style)->summary_only, "leave out the topics"), \
    OPTION_TEXT(0, "sort", "SCORE", &(style)->sort, "put the best topics first"), \
    OPTION_TEXT(0, "heading", "TEXT", &(style)->heading, "a heading for the table")
// clang-format on
