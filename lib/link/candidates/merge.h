// The cand-merge tool: candidate streams for the same mentions become one.
#pragma once

#include "base/number.h"
#include "input/reader.h"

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
    struct score_format format;
};

// Each of the stream's files is a list to merge. With `keep_blank`, answers end in a blank line.
void merge_candidates(struct stream inputs, struct merge_options options, size_t threads);
