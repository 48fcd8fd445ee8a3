// A counter for each name of a tile, kept as planes of bits, so that a few vector operations add a
// bitmap to 512 counters. A line is those 512 names: 64 bytes of a bitmap or of a plane.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    LINE_NAMES = 512,
    LINE_BYTES = LINE_NAMES / 8,
    TILE_LINES = 64,
    TILE_NAMES = TILE_LINES * LINE_NAMES,
    TALLY_ROWS = 16,      // the most bitmaps that are added at once
    TALLY_ROW_PLANES = 4, // which takes this many planes from their level up
    TALLY_DEPTH_LEAST = 4,
    TALLY_DEPTH_MOST = 32,
    TALLY_AHEAD = 2,
    LISTED_AT_ONCE = 3 // so an array for names needs this many spare places
};

// A name's place in a bitmap. Neighbours lie in different bytes, so that counters of a byte each
// turn into planes by shifts alone.
static inline size_t bitmap_byte(uint32_t name)
{
    return name / LINE_NAMES * LINE_BYTES + name % LINE_BYTES;
}

static inline unsigned bitmap_bit(uint32_t name)
{
    return name / LINE_BYTES % 8;
}

// Bitmaps in which each bit adds 2^level.
struct row_group {
    const uint8_t *rows[TALLY_ROWS];
    uint32_t row_count, level;
};

struct tally {
    uint8_t planes[TILE_LINES * TALLY_DEPTH_MOST * LINE_BYTES]; // `depth` for each line in turn
    uint8_t marks[TILE_LINES * LINE_BYTES];                     // a bitmap of chosen counters
    uint8_t bytes[TILE_NAMES]; // for the caller to count in; zero again once they join the planes
    size_t depth;              // bits in a counter; no count or need may overflow it
    uint32_t need[TILE_LINES]; // the least final count that is of interest
    size_t line_count, live_count;
    uint32_t live[TILE_LINES + TALLY_AHEAD]; // lines that may still reach their need, ascending
};
