// The plots of the score table's web page: each score against K, and coherence against exclusivity.
#pragma once

#include "topic/table/score_sheets.h"

// Adds those that the table has the figures for, each kind under its heading.
void page_add_plots(struct buf *out, const struct score_table *table);
