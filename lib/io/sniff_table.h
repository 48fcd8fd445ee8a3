// Recognises a table that was not saved as a stream, by what its first lines have in common.
#pragma once

#include "io/reader.h"

// `lines` follow the line at `before`, and `header` is empty if there is none. Fails with the cause
// and the remedy.
void sniff_table(const struct stream *stream, struct span header, struct place before,
                 struct span lines);
