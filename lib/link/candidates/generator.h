// A generator only searches a terminology's names. This makes an answerer of it: it folds the
// mentions, writes out their abbreviations, and gives a row for each name or each concept.
#pragma once

#include "link/candidates/answers.h"
#include "link/candidates/concept_cut.h"

struct query {
    struct span folded;      // may be empty; of no use to a generator that goes `by_position`
    uint64_t mention_index;  // from 0, if the generator is `by_position`
    struct topk *best;       // started already: offer it names by number
    struct concept_cut *cut; // or NULL; else `best` keeps every hit, so cut it back by this
};

struct generator {
    const struct terminology *terms;
    void *context;
    size_t queries_at_once; // the most that `search` is given; 0 is 1
    size_t batch_bytes;     // of mentions, for a thread at a time; 0 gives a default
    bool by_position;       // the answer depends on which mention it is, not on its text
    void *(*start)(void *context);
    // Called from any thread, with that thread's scratch.
    void (*search)(void *context, void *scratch, const struct query *queries, size_t count);
    void (*finish)(void *context, void *scratch);
};

// Returns the number of mentions.
uint64_t generator_run(const struct generator *generator, const struct mention_job *job);
