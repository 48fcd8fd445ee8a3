// Finds the models and the runs among a table's topics, from their labels and files.
#pragma once

#include "topic/table/score_sheets.h"

// `by` is --by: NULL, or the model's labels by name or number, split by commas. It is not needed if
// `model_labels` is filled in. Also names the labels that have no name, and adds `run` if only
// their files tell runs apart. The scores need not be there yet.
void score_table_group(struct score_table *table, const char *by);
