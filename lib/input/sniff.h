// All that is told from how a file starts: another format by its signature, a header by its names,
// a title by its shape. Each looks at one line, so how a pipe delivers the rest can't matter.
#pragma once

#include "input/stream.h"
#include "io/record.h"
#include "io/source.h"

// Fails on UTF-16, and on binary files that other options take.
void sniff_source(struct source *source);
// Fails on a carriage return within a part of a line that is no free text.
void sniff_line_ends(struct place at, struct span line);
// Fails if the first line has the signature of another format, with the command that converts it.
void sniff_format(enum stream_kind kind, const struct record *first);
// Fails if the row names a topic, a word and its weight, as the header of a model does.
void sniff_weighted_words(const struct record *first);

// True for a row of the usual names of columns.
bool sniff_is_header(enum stream_kind kind, struct span row, char separator);
// The same, joined by commas or semicolons. In prose, a space would follow those.
bool sniff_is_csv_header(enum stream_kind kind, struct span line);
// True for a row that is no header whatever its names. `text` is its field of text.
bool sniff_is_record(struct span row, struct span text);
// True for a row with nothing but its first cell.
bool sniff_is_title(struct span row);
// R's write.table quotes all text, and gives its column of row names no name. The row has one cell
// more than the header; `last` is that cell.
bool sniff_is_row_name(struct span header_line, struct span row_line, struct span last);
