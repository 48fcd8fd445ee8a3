// The cand-merge tool: candidate streams for the same mentions become one.
#pragma once

#include "run/cli.h"

// In the order of MERGE_METHOD_CHOICES.
enum merge_method {
    MERGE_TURNS,
    MERGE_RRF
};
#define MERGE_METHOD_CHOICES "turns|rrf"

// Merges the operands, keeping up to k candidates of each mention.
void merge_candidates(const struct cli *cli, enum merge_method method, size_t k);
