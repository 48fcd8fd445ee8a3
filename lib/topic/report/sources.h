// A source is what gives the table some topics: a file of them, a model, or a model with the file
// that lists its topics.
#pragma once

#include "topic/report/job.h"
#include "topic/report/run_files.h"
#include "topic/words/topics.h"

struct topic_source {
    const struct run_file *topics_file, *model_file; // either may be NULL
    struct topic_set topics;                         // as given; each has a label
    struct model *model;
    char *name; // of its model in the table; several runs share one
};

struct topic_sources {
    struct topic_source *items; // in the order of the command line
    size_t len, capacity;
    struct run_files files[ARGUMENT_NAME]; // by kind
};

// Reads the files, pairs topics with their models, and names the sources.
void topic_sources_read(struct topic_sources *sources, const struct report_job *job);
void topic_sources_release(struct topic_sources *sources);
