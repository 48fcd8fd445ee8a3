// Turns names, best first, into a row for each concept: its best name and only its own ids.
#pragma once

#include "base/number.h"
#include "base/topk.h"
#include "link/terms/terminology.h"

struct concept_row {
    double score;
    uint32_t name;
    struct span ids;
    struct span later_sets; // the name's other id sets, which may add to those of this concept
};

// Empty when zeroed.
struct concept_rows {
    ARRAY(struct concept_row) rows;
    const struct terminology *terms;
    struct strtab concepts, ids;
    struct buf text;
};

void concept_rows_clear(struct concept_rows *list);
// Adds a row for each of the name's concepts that has none yet.
void concept_rows_add(struct concept_rows *list, const struct terminology *terms, struct hit name);
// Adds the first k as candidate rows. `mention` has a tab after each field.
void concept_rows_write(struct concept_rows *list, size_t k, struct span mention,
                        struct score_format format, struct buf *out);
void concept_rows_release(struct concept_rows *list);
