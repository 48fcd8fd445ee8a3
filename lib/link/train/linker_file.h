// link-train: trains a linker and writes it as one packed file, which every -d takes.
#pragma once

#include "link/train/known.h"

// The path of `known` or `documents` is NULL if there are none.
struct training_job {
    struct stream terminology, known, documents;
    const char *language; // may be NULL
    size_t threads;
};

void write_linker(const struct training_job *job, const char *path);
