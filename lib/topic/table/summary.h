// The summary of a score table. Each figure is computed within a run, then averaged over a model's.
#pragma once

#include "topic/table/score_sheets.h"

// After score_table_group. Makes the summary, ranks the topics, and adds its own caveats.
void score_table_summarise(struct score_table *table);
