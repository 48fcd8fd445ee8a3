// The files that a -t or -m stands for: itself, or all those in a folder.
#pragma once

#include "base/buf.h"

struct run_file {
    char *path;
    // For a file in a folder, the model that its path names: the path below the folder, less its
    // suffix and any part such as seed3, run-3 or fold_3. Else NULL.
    char *model;
    size_t argument;
};

struct run_files {
    struct run_file *items;
    size_t len, capacity;
};

// With `among_others`, or where nothing else is left, the folder's own name starts the model's.
void run_files_add(struct run_files *files, const char *path, size_t argument, bool among_others);
void run_files_release(struct run_files *files);
