// --labels: how well each model's likeliest topics agree with the documents' known classes.
#pragma once

#include "topic/report/state.h"

// `field` holds the class. Threads share it.
struct label_figures *label_figures_new(struct report_state *report, size_t field);
// After the last worker: adds the figures to the table, and frees it.
void label_figures_finish(struct label_figures *figures, const char *corpus);

// One for each thread.
struct label_worker *label_worker_new(struct label_figures *figures);
void label_document(struct label_worker *worker, const struct record *document);
// Adds its counts to the totals, and frees it. One call at a time.
void label_worker_merge(struct label_worker *worker);
