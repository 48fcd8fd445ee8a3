// From a score of each run to a column of the summary: mean, deviation, rank and test.
#pragma once

#include "topic/table/score_sheets.h"

// The p below which a model is told from the best.
#define SIGNIFICANCE 0.05

struct run_score {
    double shown;  // from what could be scored; NaN if nothing could
    double ranked; // as if what could not had the column's worst score; NaN if it can't be ranked
    double scored, unscored; // topics; for a figure of the whole run, one of them is 1
};

// Fills in `column` from a score for each run of the table.
void compare_models(const struct score_table *table, const struct run_score *runs,
                    struct column *column);
