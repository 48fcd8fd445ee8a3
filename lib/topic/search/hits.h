// The hits stream: topic's fields⇥rank⇥score⇥title.
#pragma once

#include "base/number.h"
#include "io/record.h"

enum {
    HIT_FIELDS = 3,
    HITS_DEFAULT = 50
};

// `topic` is its line, with no tab at the end.
void hit_row_add(struct buf *out, struct span topic, size_t rank, double score, struct span title,
                 struct score_format format);
// The row of a topic that has no hit.
void hit_row_add_none(struct buf *out, struct span topic);
void hit_header_add(struct buf *out, struct span topic);

struct hit_row {
    struct span labels; // each with its tab
    struct span words, title;
    uint64_t rank;
};

// Fails if the record is not a hit. A header has no rank.
struct hit_row hit_row_parse(const struct record *record);
struct hit_row hit_header_parse(const struct record *record);
