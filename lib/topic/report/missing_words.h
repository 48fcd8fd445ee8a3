// Says why topics have no score in a corpus, and which words were found only as respelt.
#pragma once

#include "topic/report/corpus_scan.h"

// The main corpus's account covers what holds in any corpus, so the reference's leaves that out.
void explain_missing_words(struct report_state *report, const struct corpus_scan *scan,
                           bool is_reference);
