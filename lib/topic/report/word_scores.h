// The scores that need no corpus, of each topic's words as they were given.
#pragma once

#include "topic/report/state.h"

// These two come from the topic's model, and are NA without one. `exclusivity` may be NULL.
void score_by_models(struct report_state *report, struct column *loglik,
                     struct column *exclusivity);
void score_by_vectors(struct report_state *report, struct column *column);
