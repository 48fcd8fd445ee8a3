// What the page of mentions says about one of them.
#pragma once

#include "export/verdicts.h"
#include "link/coverage/id_concepts.h"

extern const struct verdict_name {
    const char *class, *words;
} verdict_names[VERDICTS];

// Names for mentions that have ids alone: the terminology's, or else those that candidates give.
struct concept_names {
    struct terminology terms;
    struct id_concepts ids;
    ARRAY(struct span) names; // for each id
};

// `names` is zeroed, and the terminology may have no path.
void concept_names_gather(struct concept_names *names, const struct marked *marked,
                          struct stream terminology, size_t threads);
void concept_names_release(struct concept_names *names);

// The HTML of its entry in the list beside the text: its concepts, their scores, and the rivals.
void review_add_entry(struct buf *out, const struct marked *marked,
                      const struct concept_names *names, const struct judged *judged,
                      struct place at);
// The same in short, for an attribute.
void review_add_hint(struct buf *out, const struct marked *marked, const struct judged *judged);
// A score from 0 to 1, with two decimals.
void review_add_share(struct buf *out, double score);
