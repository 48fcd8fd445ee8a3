// The ways to write a score table that has its summary. `order` lists the rows of the topics.
#pragma once

#include "topic/table/score_sheets.h"
#include "topic/table/table_style.h"

typedef void table_layout(const struct score_table *table, const struct table_style *style,
                          const size_t *order);

table_layout layout_text, layout_tsv, layout_html, layout_markdown, layout_latex;
