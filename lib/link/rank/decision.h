// Turns a shortlist's features into probabilities.
//
// Within a reading, a softmax of the rank model says which concept is right if one is, and the
// found model says how likely that is, from the best row. So a score is low when the right concept
// is absent, however far the best one leads. The list model shares a list's probability between the
// whole and its parts, each of which has the parts' share in full.
#pragma once

#include "link/rank/shortlist.h"
#include "link/rank/weights.h"

struct verdict {
    const double *shares;       // of its rows, by the rank model
    struct feature_row summary; // a copy of the best row, as the found model sees it
    double found;
    double weight; // of the reading, by the list model; 0 if the part has a better one
};

// Ready when zeroed, and may be used again and again.
struct decision {
    struct verdict verdicts[COUNT_OF(((struct shortlist *)0)->readings)];
    struct feature_row list_summary; // what the list model sees, if there are parts
    ARRAY(double) shares;
};

void decide(struct decision *decision, const struct shortlist *list, const struct weights *weights);
void decision_release(struct decision *decision);

// Replaces scores by their softmax.
void softmax(double *scores, size_t count);
