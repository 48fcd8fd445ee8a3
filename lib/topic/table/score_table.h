// Scored topics as a table for people: a summary for each model, then the topics.
#pragma once

#include "base/topk.h"
#include "run/cli.h"
#include "topic/table/sheet.h"

// Fill in `topics`, whose last column is the words, summarise, then write. Empty when zeroed.
struct score_table {
    struct sheet topics;
    const struct column *models; // the one in `topics` that names each one's model; NULL for one
    struct sheet summary;        // a row for each model, in the order first seen
    uint32_t *model_of_topic;
    struct buf remarks; // lines that say how the scores were made
};

struct table_style {
    enum {
        TABLE_TEXT,
        TABLE_HTML,
        TABLE_TSV
    } format;
    bool summary_only;
    const char *sort;
    const char *heading;
    struct score_format scores;
    bool digits_given; // else a page rounds further, and keeps the full value for a tooltip
};

// clang-format off
#define OPTIONS_TABLE_STYLE(style) \
    OPTION_CHOICE(0, "format", "text|html|tsv", &(style)->format, \
                  "aligned text (the default), one web page, or a stream"), \
    OPTION_FLAG(0, "summary", &(style)->summary_only, "leave out the topics"), \
    OPTION_TEXT(0, "sort", "SCORE", &(style)->sort, "put the best topics first"), \
    OPTION_TEXT(0, "heading", "TEXT", &(style)->heading, "a heading for the table")
// clang-format on

// Takes --digits and --na.
void table_style_settle(struct table_style *style, const struct cli *cli);

// Diversity is over the first `top_words` of each row of `words`, which need not be in the table.
// Columns may be added to the summary afterwards.
void score_table_summarise(struct score_table *table, const struct column *words, size_t top_words);
void score_table_write(const struct score_table *table, const struct table_style *style);
void score_table_release(struct score_table *table);

// The column that `--sort` names; bad usage if it is no score.
const struct column *score_table_sort_column(const struct score_table *table, const char *name);
// The rows that have a score, best first.
void column_rank(const struct column *column, struct topk *ranked);

// The layouts. `order` lists the rows of `topics`.
void score_table_write_text(const struct score_table *table, const struct table_style *style,
                            const size_t *order);
void score_table_write_tsv(const struct score_table *table, const struct table_style *style,
                           const size_t *order);
void score_table_write_html(const struct score_table *table, const struct table_style *style,
                            const size_t *order);
