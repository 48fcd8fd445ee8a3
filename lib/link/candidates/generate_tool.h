// The command line that the tools which write candidates share.
#pragma once

#include <math.h>

#include "link/candidates/answers.h"
#include "run/cli.h"

enum {
    CANDIDATES_DEFAULT = 10
};

struct generate_options {
    const char *terminology_path;
    const char *documents_path;
    size_t k;
    double min;
    bool per_concept;
    bool scores_are_counts; // set by the tool; other scores are at most 1
};

// Rows for a generator's option table.
#define GENERATE_OPTIONS(options)                                                         \
    OPTION_TEXT('d', "terminology", "FILE", &(options)->terminology_path,                 \
                "the terminology, or an index of it"),                                    \
        OPTION_COUNT('k', "top", &(options)->k, 1, INT32_MAX,                             \
                     "the best N (10, or all with --min)"),                               \
        OPTION_REAL(0, "min", "SCORE", &(options)->min, -INFINITY, INFINITY,              \
                    "at least this score"),                                               \
        OPTION_FLAG(0, "per-concept", &(options)->per_concept, "a row for each concept"), \
        OPTION_TEXT(0, "docs", "FILE", &(options)->documents_path,                        \
                    "the mentions' documents, which define abbreviations")

#define GENERATE_TAKES (TAKES_HEADER | TAKES_TEXT | TAKES_SCORES | TAKES_END_MARK)

// After cli_parse: requires -d, and fills in the defaults (TOPK_ALL, and -inf for no --min).
void generate_options_settle(struct generate_options *options, const struct cli *cli);

// What the settled options ask for, with the main input as the mentions.
struct mention_job generate_job(const struct generate_options *options, const struct cli *cli);
