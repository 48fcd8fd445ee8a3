// The tokenize tool: a stream's texts become tokens, line for line.
#pragma once

#include "input/reader.h"
#include "text/tokenizer.h"

struct tokenize_job {
    struct token_rules rules;
    bool topics;
    const struct strtab *vocabulary; // whose spellings to write; or NULL
    const char *stem_map_path;
};

void tokenize_stream(struct tokenize_job *job, struct stream input, size_t threads);
