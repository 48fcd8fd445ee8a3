// The tokenize tool: a stream's texts become tokens, line for line.
#pragma once

#include "io/reader.h"
#include "text/tokenizer.h"

struct tokenize_job {
    struct token_rules rules;
    bool topics;
    const char *stem_map_path;
    struct form_counts forms;
};

void tokenize_stream(struct tokenize_job *job, struct stream input, size_t threads);
