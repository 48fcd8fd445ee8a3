// cand-best: ranks each mention's shortlist of concepts by all the evidence at hand.
#pragma once

#include "link/candidates/generate.h"

struct linker_options {
    struct generate_options generate;
    const char *known_path, *gold_field, *known_text_field, *vectors_path, *weights_path;
};

// Reads mentions from the main input, and writes their candidates.
void link_mentions(const struct linker_options *options, const struct cli *cli);
