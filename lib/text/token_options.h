// The options that set token_rules, for every tool that tokenises.
#pragma once

#include "run/cli.h"
#include "text/tokenizer.h"

// clang-format off
#define OPTIONS_TOKEN_RULES(rules) \
    OPTION_TEXT(0, "stop", "LANG|FILE", &(rules)->stop, "drop stop words"), \
    OPTION_TEXT(0, "stem", "LANG", &(rules)->stem, "stem with Snowball"), \
    OPTION_COUNT(0, "min-length", &(rules)->min_length, 0, 1000, "drop shorter words"), \
    OPTION_FLAG(0, "keep-case", &(rules)->keep_case, "don't fold case"), \
    OPTION_FLAG(0, "segmented", &(rules)->segmented, \
                "Chinese, Japanese or Thai words have spaces already"), \
    OPTION_FLAG(0, "unsegmented", &(rules)->unsegmented, \
                "split them into characters though they seem to")
// clang-format on
