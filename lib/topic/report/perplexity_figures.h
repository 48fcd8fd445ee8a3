// The report's pass over held-out documents: every model scores the same tokens.
#pragma once

#include "topic/report/state.h"

// The reader must be `numbered`.
void add_perplexity_figures(struct report_state *report, struct reader *heldout);
