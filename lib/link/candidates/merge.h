// The cand-merge tool: candidate streams for the same mentions become one.
#pragma once

#include "run/cli.h"

// In the order of MERGE_METHOD_CHOICES.
enum merge_method {
    MERGE_TURNS,
    MERGE_RRF
};
#define MERGE_METHOD_CHOICES "turns|rrf"

struct merge_options {
    enum merge_method method;
    size_t k; // the most candidates of a mention
    bool per_concept;
};

// Merges the operands.
void merge_candidates(const struct cli *cli, struct merge_options options);
