// The hits stream: topic's fields⇥rank⇥score⇥title.
#pragma once

#include "io/record.h"

enum {
    HIT_FIELDS = 3,
    HITS_DEFAULT = 50
};

#define HIT_COLUMNS "title" // after the rank and the score

struct hit_row {
    struct span labels; // each with its tab
    struct span words, title;
    uint64_t rank;
};

// Fails if the record is not a hit. A header has no rank.
struct hit_row hit_row_parse(const struct record *record);
struct hit_row hit_header_parse(const struct record *record);
