// The two tables of the score table's web page.
#pragma once

#include "topic/table/notation.h"

extern const struct notation page_notation;

// <tag>text</tag>, where the text stays text.
void page_add_element(struct buf *out, const char *tag, struct span text);
void page_write_summary(const struct score_table *table, const struct table_style *style);
void page_write_topics(const struct score_table *table, const struct table_style *style,
                       const size_t *order);
