// A document's mixture of topics, by the variational fit.
#pragma once

#include "topic/heldout/heldout.h"

struct doc_topics {
    // The likeliest, as a number in model->topics; STRTAB_NONE if the model knows no token.
    // A tie goes to the first position.
    uint32_t topic;
    // By the topics' positions. They sum to 1, and last until the scorer's next use.
    const double *weights;
};

// The topic is the same either way. The weights are good to about three decimals, and under a
// Dirichlet prior to six if they are to be `precise`, which takes longer.
struct doc_topics doc_topics_fit(struct heldout *heldout, struct span tokens, bool precise,
                                 struct place at);
