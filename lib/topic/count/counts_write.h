// Writes the counts stream. Each window has its words' rows and then its pairs'. The totals come
// after all of those, so that a stream cut off anywhere lacks one.
#pragma once

#include "topic/count/counts.h"

// Windows that share their keys, on standard output.
void counts_write(const struct counts *counts, size_t window_count, size_t threads);

// The parts of that, for counts that are never in memory at once.
void word_rows_write(struct window window, const struct strtab *words, const uint64_t *counts);
void total_row_write(struct window window, uint64_t windows, bool all_pairs);
void pair_rows_add(struct buf *out, const struct window_name *window, const struct strtab *words,
                   struct pair_rows rows);
