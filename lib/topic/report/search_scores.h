// What the report takes from a search of a corpus with each topic as the query.
#pragma once

#include "topic/report/corpus_scan.h"

// Search coherence, from an index of titles.
void score_searches(const struct corpus_scan *scan, struct column *column);
// Each topic's best few documents, a line each, from an index of excerpts.
void add_best_documents(const struct corpus_scan *scan, struct column *documents);
