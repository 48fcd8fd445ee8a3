// ngram-index, and the generators that search a gram index, whatever form the terminology has.
#pragma once

#include "link/candidates/answers.h"
#include "link/gram/gram_search.h"

// As given on the command line: 0, false and NULL leave the choice to an index, or to the default.
struct gram_options {
    size_t length;
    bool pad;
    const char *shapes;
};

// Rows for an option table of run/cli.h.
#define GRAM_OPTIONS(options)                                        \
    OPTION_COUNT(0, "gram", &(options)->length, 1, GRAM_LENGTH_MOST, \
                 "characters in an n-gram (3)"),                     \
        OPTION_FLAG(0, "pad", &(options)->pad, "mark the start and end of each string")
#define SHAPES_OPTION(options)                              \
    OPTION_TEXT(0, "shapes", "N:K,...", &(options)->shapes, \
                "N characters with at most K skipped (" GRAM_SHAPES_DEFAULT ")")

void gram_write_index(const struct gram_options *options, struct stream terminology,
                      const char *path, bool pack, size_t threads);
// GRAM_SHARED goes by skip-grams, and the other measures by n-grams.
void gram_generate(const struct gram_options *options, enum gram_measure measure,
                   struct stream terminology, const struct mention_job *job);
