// A model's rows as they stand in its file: the first half of model_read.
#pragma once

#include "topic/model/model.h"

// A row that is not in its topic's lead (see model.h).
struct model_row {
    double weight;
    uint32_t topic, word;
};

struct rows_of_topic {
    struct lead lead;
    size_t listed; // words, in the lead or not
    struct prior_rows prior;
    double default_weight;
    bool has_default;
};

struct model_rows {
    struct strtab topics, words;
    ARRAY(struct rows_of_topic) of_topic;
    ARRAY(struct model_row) others;
    size_t count;                   // of rows with a word
    uint32_t last_topic, last_word; // of the last of those
};

// Fills in zeroed rows. The places in them last as long as the reader.
void model_rows_read(struct model_rows *rows, struct reader *reader, size_t threads);
