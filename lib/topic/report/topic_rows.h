// Turns the sources' topics into the table's rows, and into words that a corpus can be searched
// for.
#pragma once

#include "topic/report/state.h"

// Adds the columns of labels, and fills in `topics`, `kinds` and `given`. `words` gets each row's
// words as they were given, through the last that is scored.
void add_topic_rows(struct report_state *report, struct column *words);
