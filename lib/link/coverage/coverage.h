// The coverage tool: how often a mention's candidates hold its gold ids.
#pragma once

#include "link/mention/gold.h"
#include "run/cli.h"

struct coverage_options {
    const char *ks, *thresholds; // lists with commas
    const char *gold_field;
    const char *terminology_path;
    enum gold_match match;
    bool per_mention;
    bool no_header;
};

void coverage_report(const struct coverage_options *options, const struct cli *cli);
