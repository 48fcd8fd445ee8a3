// The title-match tool: hits become scored topics.
#pragma once

#include "run/cli.h"
#include "text/tokenizer.h"

struct title_match_job {
    struct token_rules rules;
    size_t top_words, top_hits;
};

void title_match_stream(struct title_match_job *job, const struct cli *cli);
