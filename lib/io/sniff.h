// Recognises the wrong kind of file by its start, and fails with the cause and the remedy.
#pragma once

#include "io/reader.h"

// UTF-16, and binary files of our own.
void sniff_source(struct source *source);
// Fails on a carriage return within a part of a line that is no free text.
void sniff_line_ends(struct place at, struct span line);
// CSV, JSON, a header with no -H or the reverse, or another tool's stream. `early` is the lines
// that have come so far.
void sniff_first_line(const struct stream *stream, const struct record *record, struct span early);
