// An ontology's names, held until it is known which to write.
#pragma once

#include "import/hierarchy.h"

// Empty when zeroed.
struct obo_terms {
    struct buf rows;        // of a terminology
    ARRAY(bool) is_inexact; // for each row: a synonym that is broader, narrower or only related
    struct hierarchy hierarchy;
};

void obo_terms_add_name(struct obo_terms *terms, struct span ids, struct span name,
                        bool is_inexact);
// Writes the terms under `roots`, or with none all, and frees them.
void obo_terms_write(struct obo_terms *terms, struct span roots);
