// Turns a trained table into learnt vectors.
#pragma once

#include "link/learn/feature_table.h"
#include "link/learn/learnt.h"

struct learnt_source {
    const struct feature_table *table;
    const char *language;
    // Which of the bags' texts follow the names in the result.
    const uint32_t *known_texts;
    size_t known_count;
    // Those of each concept, numbered as in the result, and what each weighs in its centre.
    const struct lists *members;
    const float *member_weights;
};

void learnt_build(struct learnt *learnt, const struct learnt_source *source);
