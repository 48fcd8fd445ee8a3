// After -t or -m and a glob, the shell makes a corpus of all the runs but the first. That would
// raise every score, so such a file is refused, unless --as-text is given.
#pragma once

#include "topic/report/corpus_scan.h"

// By its first row, which names a topic and a word of a model, and gives a weight.
void refuse_stray_model(const struct reader *documents, const struct topic_sources *sources);
// The first of several files, if each of its lines is shaped like the first topic.
void refuse_stray_topics(const struct corpus_scan *scan);
