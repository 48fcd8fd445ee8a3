// The topic-report tool: raw text, topics and models become a score table.
#pragma once

#include "run/cli.h"
#include "text/tokenizer.h"
#include "topic/coherence/coherence.h"
#include "topic/heldout/heldout.h"
#include "topic/table/score_table.h"
#include "topic/words/topics.h"

#define REPORT_MEASURES_DEFAULT "c_npmi,c_v,umass"

struct report_job {
    struct text_list topics, models, names; // those that are given have an entry for each model
    const char *heldout, *reference, *measures;
    size_t top_words;
    enum missing_words missing;
    struct token_rules rules;
    bool stemmed; // the topics and models hold stems already
    bool as_is;   // all inputs hold tokens already
    struct heldout_settings perplexity;
    struct table_style style;
};

void topic_report(struct report_job *job, const struct cli *cli);

// What the report's steps share. Row i of the table is topic i.
struct report {
    const struct report_job *job;
    const struct cli *cli;
    ARRAY(struct model *) models;
    struct topic_set topics;     // tokenised
    struct column spelt, tokens; // the words that are scored: as they were given, and tokenised
    ARRAY(double) logliks;       // if there are models
    struct score_table table;
};

// Reads the models and topics, and gives the table its labels.
void report_read_topics(struct report *report);
// Each of these fills in its columns from one pass over the documents, and adds a remark.
void report_coherence(struct report *report, struct reader *corpus,
                      const enum coherence_measure *measures, struct column *const *columns,
                      size_t count);
void report_reference(struct report *report, struct reader *reference, struct column *pmi,
                      struct column *title_match);
// This one adds its columns, to the summary.
void report_perplexity(struct report *report, struct reader *heldout);

// The job's rules, less the stemmer. They borrow from the job's, so don't release them.
static inline struct token_rules report_rules_unstemmed(const struct report *report)
{
    struct token_rules rules = report->job->rules;
    rules.stem = NULL;
    return rules;
}
