// What the page of mentions says about one of them.
#pragma once

#include "export/verdicts.h"

extern const struct verdict_name {
    const char *class, *words;
} verdict_names[VERDICTS];

// The names that the candidates give to ids, for mentions that have ids alone. Empty when zeroed.
struct concept_names {
    struct strtab ids;
    ARRAY(struct span) names;
};

void concept_names_gather(struct concept_names *names, const struct marked *marked);
void concept_names_release(struct concept_names *names);

// The HTML of its entry in the list beside the text: its concepts, their scores, and the rivals.
void review_add_entry(struct buf *out, const struct marked *marked,
                      const struct concept_names *names, const struct judged *judged);
// The same in short, for an attribute.
void review_add_hint(struct buf *out, const struct marked *marked, const struct judged *judged);
// A score from 0 to 1, with two decimals.
void review_add_share(struct buf *out, double score);
