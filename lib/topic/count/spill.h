// The counts of segments that did not fit in memory together. Pairs wait in a temporary file, as a
// sorted run for each segment and window; words stay in memory.
#pragma once

#include "topic/count/segment_count.h"

struct spill *spill_new(const struct window_list *windows);
void spill_free(struct spill *spill);
// The memory that it holds, and will need for its words when it is written.
size_t spill_bytes(const struct spill *spill);

// Counts a closed segment.
void spill_add(struct spill *spill, const struct segment *segment, size_t threads);
// Merges the runs into the counts stream, with about `memory` bytes for reading them.
void spill_write(struct spill *spill, size_t memory);
