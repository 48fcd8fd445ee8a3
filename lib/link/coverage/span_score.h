// The span-score tool: found mentions against gold ones, by place, by link and by document.
#pragma once

#include "base/number.h"
#include "input/reader.h"

struct span_score_options {
    struct stream gold, found;
    struct stream terminology; // its path may be NULL
    const char *gold_field;
    bool no_header;
};

void span_score(const struct span_score_options *options, struct score_format format,
                size_t threads);
