// Reads scored topics, and tells their labels from their scores.
#pragma once

#include "input/reader.h"
#include "topic/table/score_sheets.h"

struct table_input {
    struct stream stream;
    const char *names; // of all columns, or of those just before the words; split by commas
    const char *by;    // the fields that name the model, likewise
    const char *na;
};

// Fills in the topics and their files, and the model's labels if `by` gives them.
void score_table_read(struct score_table *table, const struct table_input *input);
