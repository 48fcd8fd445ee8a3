// What the score table knows about a column from its name.
#pragma once

#include "base/span.h"

struct legend {
    const char *name;
    const char *meaning;
    bool can_be_infinite; // so a model's figure is the median
    bool lower_is_better;
    bool is_sum; // over a topic's words, so it depends on their number
};

// For a name that it doesn't know: no meaning, and higher is better.
const struct legend *legend_of(const char *name);
