// Recognises a table that was not saved as a stream, by what its first lines have in common.
#pragma once

#include "io/reader.h"

// `lines` follow the line at `before`. Fails with the cause and the remedy.
void sniff_table(const struct stream *stream, struct place before, struct span lines);
