// Scored topics as a table for people: a summary for each model, then the topics.
// Fill in a struct score_table, then call score_table_group and score_table_write.
#pragma once

#include "topic/table/model_runs.h"
#include "topic/table/table_style.h"

// Summarises the table, and writes it to standard output. Once.
void score_table_write(struct score_table *table, const struct table_style *style);
void score_table_release(struct score_table *table);

// The column that `--sort` names; bad usage if it is no score.
const struct column *score_table_sort_column(const struct score_table *table, const char *name);
