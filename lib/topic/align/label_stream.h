// label-match: rows that end in a class and a cluster become one row of measures.
#pragma once

#include "base/number.h"
#include "input/reader.h"

void label_match_stream(struct stream stream, struct score_format format, size_t threads);
