// A model's rows as they stand in its file: the first half of model_read.
#pragma once

#include "topic/model/model.h"

struct model_row {
    double weight;
    uint32_t topic, word;
};

struct topic_rows {
    struct prior_rows prior;
    double default_weight;
    bool has_default;
};

struct model_rows {
    struct strtab topics, words;
    ARRAY(struct model_row) weights;
    ARRAY(struct topic_rows) parameters; // [topic]
};

// Fills in zeroed rows. The places in them last as long as the reader.
void model_rows_read(struct model_rows *rows, struct reader *reader, size_t threads);
