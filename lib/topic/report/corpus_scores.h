// The scores that come from a corpus: coherence in the user's own, and in a reference.
#pragma once

#include "topic/report/state.h"

// Empty when zeroed.
struct coherence_columns {
    struct coherence_column {
        enum coherence_measure measure;
        struct column *column;
    } items[MEASURE_COUNT];
    size_t len;
};

// Each fills in its columns from one pass over the documents, and adds its remarks. The first also
// adds the agreement with --labels, and the best documents for a page.
void score_in_corpus(struct report_state *report, struct reader *corpus,
                     const struct coherence_columns *columns);
void score_in_reference(struct report_state *report, struct reader *reference,
                        const struct coherence_columns *columns, struct column *title_match);
