// The title-match tool: hits become scored topics.
#pragma once

#include "base/number.h"
#include "input/reader.h"
#include "text/tokenizer.h"

struct title_match_job {
    struct token_rules rules;
    size_t top_words, top_hits;
    struct score_format format;
};

void title_match_stream(struct title_match_job *job, struct stream hits, size_t threads);
