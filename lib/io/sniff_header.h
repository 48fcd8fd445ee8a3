// Tells a header from a record.
#pragma once

#include "io/reader.h"

// True for a line of the usual names of columns, split by tabs.
bool sniff_is_header(struct span line);
// The same with commas or semicolons, which may also split a topic's words or a sentence.
bool sniff_is_csv_header(const struct stream *stream, struct span line, char separator);
// Fails if the first line is a header though there is no -H, or with -H is clearly none.
void sniff_header(const struct stream *stream, const struct record *first, struct span early);
