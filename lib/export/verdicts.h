// A document's mentions in order of position, each judged against the gold ones.
#pragma once

#include "export/marked.h"
#include "link/mention/gold.h"

enum verdict {
    VERDICT_FOUND,         // there are no gold mentions to judge by
    VERDICT_RIGHT,         // a gold span; and if both have ids, a gold id or rightly none
    VERDICT_WRONG_CONCEPT, // a gold span, but none of its ids
    VERDICT_FALSE_FIND,    // no gold span
    VERDICT_MISSED,        // a gold span that was not found
    VERDICTS
};

struct judged {
    const struct marked_mention *mention;
    const struct marked_mention *gold; // one with the same span, or NULL
    enum verdict verdict;
};

// One for each thread; ready when zeroed.
struct verdicts {
    ARRAY(struct judged) list;
    struct gold gold;
    struct id_set gold_ids; // of the span in hand
};

// Refills the list. A gold mention is in it only if it was missed.
void verdicts_judge(struct verdicts *verdicts, const struct marked *marked, size_t document,
                    bool has_gold);
void verdicts_release(struct verdicts *verdicts);
