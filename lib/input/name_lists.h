// A terminology with a column of synonyms becomes a row for each name.
#pragma once

#include "input/column_plan.h"
#include "io/lines.h"

// The input gives the plan's columns. The plan must outlive the result.
struct lines *name_list_stage(struct lines *input, const struct column_plan *plan);
