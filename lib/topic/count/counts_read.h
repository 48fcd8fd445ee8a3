// Reads the counts stream: adds up its shards, and refuses any that is cut off or doesn't belong.
#pragma once

#include "input/reader.h"
#include "topic/count/counts.h"

// Fills in one window's counts and their keys, which the caller releases. Fails if it has none.
void counts_read(struct stream stream, struct window window, struct counts *counts,
                 struct count_keys *keys, size_t threads);
