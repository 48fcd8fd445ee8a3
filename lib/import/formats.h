// The table of the outside formats that to-tsv reads.
#pragma once

#include "import/job.h"

struct import_format {
    const char *name;
    void (*convert)(const struct import_job *job);
    const char *takes; // long names of options, split by '|'
    const char *needs; // one that must be given, or NULL
};

// In any letter case; NULL if there is none.
const struct import_format *import_format_find(const char *name);
