// The score table's data: a sheet of topics, which is reduced to one of models.
// A run is one training, and a model is a group of runs.
#pragma once

#include "base/groups.h"
#include "topic/table/sheet.h"

#define TOPIC_ID_NAMES "topic|topic_id|topic id|id"

// Empty when zeroed.
struct score_table {
    // The caller fills these in. `topics` has labels, then scores, and last the words as given.
    // A label's name may be empty.
    struct sheet topics;
    ARRAY(uint32_t) file_of_topic; // from 0; may be left empty if there is one file
    bool files_are_runs;           // two files never hold parts of one run
    struct sheet files;            // figures of a whole file, such as perplexity: a value for each
    struct column documents;       // optional: each topic's best matches, as lines `label⇥text`
    struct buf remarks;            // lines that say how the scores were made
    struct buf caveats;            // lines that say why not to trust a comparison
    size_t top_words;              // of each topic, for diversity, irbo and stability
    bool irbo;                     // add that column to the summary
    size_t threads;

    // Found by score_table_group. Runs and models are numbered in the order first seen.
    ARRAY(const struct column *) model_labels;
    uint32_t *run_of_topic, *model_of_run;
    struct groups topics_of_run, runs_of_model;

    // Computed by score_table_write.
    struct sheet summary; // a row for each model
    double *stability;    // of each topic; NULL unless some model has several runs
};

static inline bool has_several_runs(const struct score_table *table)
{
    return table->topics_of_run.count > table->runs_of_model.count;
}

static inline bool names_model(const struct score_table *table, const struct column *column)
{
    for (size_t i = 0; i < table->model_labels.len; i++)
        if (table->model_labels.items[i] == column)
            return true;
    return false;
}

static inline uint32_t model_of_topic(const struct score_table *table, size_t row)
{
    return table->model_of_run[table->run_of_topic[row]];
}

static inline uint32_t file_of_topic(const struct score_table *table, size_t row)
{
    return table->file_of_topic.len ? table->file_of_topic.items[row] : 0;
}
