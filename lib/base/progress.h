// One line of progress on standard error, when that is a terminal and the work is long.
#pragma once

#include <stdint.h>

void progress_init(const char *tool);
// Cheap enough to call for each batch, from any thread. A total of 0 is unknown.
void progress_show(uint64_t done, uint64_t total, const char *unit);
void progress_clear(void);
