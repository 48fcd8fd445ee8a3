// Known mentions, each linked as if it were unknown: what the weights are fitted to.
#pragma once

#include "link/rank/decision.h"
#include "link/train/known.h"

// How often the right concept is taken to be absent, for each time that a corpus has it. It is set
// high because a hidden concept has still shaped the vectors, which makes its absence easy to see.
#define ABSENT_ODDS 0.7

struct example {
    struct shortlist list; // its likeliest rows, with the right ones marked
    double weight;
    size_t right_count; // of concepts, in the list or not
    // Its concepts were hidden, to show what it is like when the terminology lacks the right one.
    bool is_absent;
    uint32_t mention;
};

// Empty when zeroed.
struct examples {
    ARRAY(struct example) list;
};

struct example_source {
    struct link_sources sources;
    const struct weights *weights; // to tell the likeliest rows
    const struct known *known;
    const struct link_context *contexts; // by document; NULL to do without
    // What each source of known mentions counts for, as in a hold_out.
    const struct groups *entries_of_source, *concepts_of_source;
};

// Adds an example for each of the mentions, and for some a second that is absent.
void examples_gather(struct examples *examples, const struct example_source *source,
                     struct group mentions, size_t threads);
void examples_release(struct examples *examples);
