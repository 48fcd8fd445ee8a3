// topic-align: two files of topics become a row for each matched pair.
#pragma once

#include "base/number.h"
#include "input/reader.h"

struct align_job {
    struct stream first, second;
    size_t top_words;
    bool header; // write one
    struct score_format format;
};

void align_streams(const struct align_job *job);
