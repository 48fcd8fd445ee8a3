// The files in and below a folder.
#pragma once

#include "import/job.h"

// `label` is the file's path. Below a folder that is the only operand, it leaves that folder out.
struct folder_file {
    const char *path;
    struct span label;
    bool is_operand;
};

// Visits the files of each operand, each folder's entries in byte order, following links. It passes
// over hidden files, and the one that standard output is written to.
void folders_walk(const struct import_job *job,
                  void (*visit)(void *context, const struct folder_file *file), void *context);
