// The command line that link-train and cand-best share.
#pragma once

#include "link/train/linker_file.h"
#include "run/cli.h"

struct train_options {
    const char *known_path, *gold_field, *known_text_field, *language;
};

// Rows for an option table.
#define TRAIN_OPTIONS(options)                                                \
    OPTION_TEXT(0, "known", "FILE", &(options)->known_path,                   \
                "mentions with gold ids, to learn from"),                     \
        OPTION_TEXT(0, "gold", "FIELD", &(options)->gold_field,               \
                    "the field of their gold ids (the one before the text)"), \
        OPTION_TEXT(0, "known-text", "FIELD", &(options)->known_text_field,   \
                    "the field of their text (the last)"),                    \
        OPTION_TEXT(0, "language", "NAME", &(options)->language,              \
                    "for stems and joining words, or none (english)")

// After cli_parse: checks the options. `documents_path` may be NULL.
struct training_job training_job(const struct train_options *options, const char *terminology_path,
                                 const char *documents_path, const struct cli *cli);
