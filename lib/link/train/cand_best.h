// cand-best: opens a linker, or trains one as link-train would, and links the mentions.
#pragma once

#include "link/candidates/answers.h"
#include "link/train/linker_file.h"

struct best_options {
    const char *vectors_path, *weights_path; // may be NULL
    bool explain;
};

void cand_best(const struct training_job *training, const struct mention_job *mentions,
               const struct best_options *options);
