// Learns vectors from a terminology's synonyms, and then from known mentions. The first stage is
// the long one and is done once, so vectors that never saw some of the mentions cost little.
// The result is the same at any number of threads and on any CPU path.
#pragma once

#include "base/groups.h"
#include "link/learn/learnt.h"
#include "link/terms/terminology.h"

#define NO_FOLD UINT32_MAX

// One use of a text for a concept. A text may come many times, and then weighs more.
struct known_text {
    struct span text; // as fold_text needs it
    uint32_t concept;
    uint32_t fold; // any number but NO_FOLD
};

// All of it must outlive the learner.
struct learner_input {
    const struct string_list *names;       // from terminology_folded
    const struct groups *names_of_concept; // closed; concepts are numbered from 0
    const struct known_text *known;
    size_t known_count;
    const char *language; // as for stemmer_new, or NULL for no stems
};

// Learns from the names.
struct learner *learner_new(const struct learner_input *input, size_t threads);
// Goes on from there with the known mentions, less those of one fold (or NO_FOLD, for them all).
// Calls don't affect each other, and the result may outlive the learner.
void learner_finish(struct learner *learner, uint32_t held_out, struct learnt *learnt);
void learner_free(struct learner *learner);
