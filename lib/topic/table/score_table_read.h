// Reads scored topics, and tells their labels, scores and models apart.
#pragma once

#include "base/strtab.h"
#include "topic/table/score_table.h"

struct table_input {
    struct stream stream;
    const char *names; // of all columns, or of those just before the words; split by commas
    const char *by;    // the field that names the model
    const char *na;
};

void score_table_read(struct score_table *table, const struct table_input *input);

// Finds the label that names each topic's model, if one does.
void score_table_find_models(struct score_table *table);
// Names the labels that have no name.
void score_table_name_labels(struct score_table *table);
// Adds a distinct name for each file: its base name where that tells them apart.
void name_models_after_files(const char *const *paths, size_t count, struct strtab *names);
