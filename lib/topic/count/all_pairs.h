// Counts every word and every pair of a corpus, in bounded memory.
#pragma once

#include "topic/count/cooc_stream.h"

// The value of --memory, such as 500M or 2G, in bytes. A bad one is bad usage.
size_t memory_from_option(const char *size);

// Writes the counts stream, whose bytes don't depend on `memory`.
void count_all_pairs(const struct cooc_job *job, size_t memory);
