// Cells as CSV quotes them.
#pragma once

#include "base/buf.h"

// Adds `lead` and the text, in quotes if the text has one of the bytes in `special`, or a quote.
void cell_add(struct buf *out, const char *lead, struct span text, const char *special);
