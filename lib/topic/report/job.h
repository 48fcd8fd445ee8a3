// What topic-report was asked to do.
#pragma once

#include "text/tokenizer.h"
#include "topic/coherence/coherence.h"
#include "topic/heldout/heldout.h"
#include "topic/table/table_style.h"
#include "topic/words/topics.h"

#define REPORT_MEASURES_DEFAULT "c_npmi,c_v,umass"

// A -t, -m or --name.
struct report_argument {
    enum argument_kind {
        ARGUMENT_TOPICS,
        ARGUMENT_MODEL,
        ARGUMENT_NAME,
        ARGUMENT_KINDS
    } kind;
    const char *text;
};

struct report_job {
    ARRAY(struct report_argument) arguments;  // in the order of the command line
    struct stream topics, model;              // how to read such a file, but for its path
    struct stream corpus, heldout, reference; // the last two have no path unless they were given
    const char *measures, *vectors;
    const char *labels; // the corpus's field of known classes
    size_t top_words;
    enum missing_words missing;
    bool gensim; // count windows as it does
    struct token_rules rules;
    bool stemmed; // the topics and models hold stems already
    bool as_is;   // all inputs hold tokens already
    struct heldout_settings perplexity;
    struct table_style style;
    size_t threads;
};

static inline size_t count_arguments(const struct report_job *job, enum argument_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < job->arguments.len; i++)
        count += job->arguments.items[i].kind == kind;
    return count;
}

// The rules for raw documents; NULL if there are none.
static inline const struct token_rules *corpus_rules(const struct report_job *job)
{
    return job->as_is ? NULL : &job->rules;
}

// The rules for documents that a model is to read, which can't predict stems if it holds words.
// They borrow from the job's, so don't release them.
static inline struct token_rules model_rules(const struct report_job *job)
{
    struct token_rules rules = job->rules;
    rules.stem = job->stemmed ? rules.stem : NULL;
    return rules;
}
