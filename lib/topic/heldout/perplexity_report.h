// perplex's report: a stream of documents becomes a row of totals, or a row for each.
#pragma once

#include "run/cli.h"
#include "topic/heldout/heldout.h"

struct perplexity_job {
    struct heldout_settings settings;
    bool per_document, no_header, as_is;
};

// Reads the documents from the main input. The model must have a prior.
void perplexity_report(const struct perplexity_job *job, const struct model *model,
                       const struct cli *cli);
