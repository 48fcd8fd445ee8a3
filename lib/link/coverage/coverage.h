// The coverage tool: how often a mention's candidates hold its gold ids.
#pragma once

#include "base/number.h"
#include "input/reader.h"
#include "link/mention/gold.h"

struct coverage_options {
    struct stream candidates;
    struct stream terminology;   // its path may be NULL
    const char *ks, *thresholds; // lists with commas; at most one is given
    const char *gold_field;
    enum gold_match match;
    bool answers, per_mention;
    bool no_header;
};

void coverage_report(const struct coverage_options *options, struct score_format format,
                     size_t threads);
