// What the importers of topic models share: trainers' files in, the rows of a model out.
#pragma once

#include "base/words.h"
#include "import/job.h"
#include "topic/model/vocabulary.h"

// The lines of the file whose name is the one operand and the suffix. `path` holds that name for as
// long as the reader is open.
struct reader *model_file_open(const struct import_job *job, const char *suffix, struct buf *path);

// A number that is finite, or -inf.
double model_number(struct span text, struct place at);
// The same, and at most 0.
double model_log_weight(struct span text, struct place at);

// A number from 0 to ALPHA_MOST, such as alpha or beta.
double model_prior_value(struct span text, struct place at);

// These trainers know the words up to the highest number in the training set, which may be fewer
// than the vocabulary's. Says so if they are.
void note_unused_words(const struct strtab *vocabulary, size_t words, struct place at);

// The "name value" lines that lda-c and ctm write beside a model.
struct model_summary {
    uint64_t topics, words;
    double alpha; // 0 if there is none
};

// Fails unless they give the number of topics, and one of words that the vocabulary has.
// Closes the reader.
struct model_summary model_summary_read(struct reader *reader, const struct strtab *vocabulary);

// These write to standard output. Numbers have as many digits as it takes to read them back.
void model_write_weight(size_t topic, struct span word, double weight);
void model_write_log_weight(size_t topic, struct span word, double logarithm);
void model_write_parameter(size_t topic, const char *name, const double *values, size_t count);
