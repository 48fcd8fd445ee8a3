// A gram index as sections of a packed file. Their names start with a prefix of up to 7 bytes.
#pragma once

#include "link/gram/gram_index.h"

// Those of the indexes that ngram-index makes of a terminology's folded names.
#define GRAM_PREFIX(is_skip) ((is_skip) ? "skip-" : "gram-")

enum {
    GRAM_PARTS_MOST = 9
};

// The bytes that parts point to and the index lacks.
struct gram_labels {
    char names[GRAM_PARTS_MOST][PACKED_NAME_BYTES];
    char settings[8 * GRAM_PATTERNS_MOST + 16];
};

// Fills in the parts and returns their number. The labels must last until those are written.
size_t gram_packed_parts(const struct gram_index *index, const char *prefix,
                         struct gram_labels *labels, struct packed_part *parts);
// False if the file has no index with that prefix.
bool gram_packed_spec(struct gram_spec *spec, const struct packed *file, const char *prefix);
// Postings are read only as searches reach them. `weighted` needs an index that was so.
void gram_packed_open(struct gram_index *index, const struct packed *file, const char *prefix,
                      uint32_t name_count, bool weighted);
