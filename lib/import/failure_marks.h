// For a reader of bytes, and not of lines, that has met a fault.
#pragma once

#include "io/lines.h"

// Fails with the true cause if the bytes hold the mark of an earlier tool that failed.
static inline void check_failure_marks(struct span bytes, struct place at)
{
    for (struct span line; span_split(&bytes, '\n', &line);)
        line_check_failure_mark(line, at);
}
