// A counter for each name of a tile, kept as planes of bits, so that a few vector operations add a
// bitmap to 512 counters. A line is those 512 names: 64 bytes of a bitmap or of a plane.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

enum {
    LINE_NAMES = 512,
    LINE_BYTES = LINE_NAMES / 8,
    TILE_LINES = 64,
    TILE_NAMES = TILE_LINES * LINE_NAMES,
    TALLY_ROWS = 8,       // bitmaps that are added at once
    TALLY_ROW_PLANES = 3, // which takes this many planes from their level up
    TALLY_DEPTH_LEAST = 4,
    TALLY_DEPTH_MOST = 32,
    TALLY_AHEAD = 4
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

struct tally {
    uint8_t planes[TILE_LINES * TALLY_DEPTH_MOST * LINE_BYTES]; // `depth` for each line in turn
    size_t depth;              // bits in a counter; no count or need may overflow it
    uint32_t need[TILE_LINES]; // the least final count that is of interest
    size_t live_count;
    uint32_t live[TILE_LINES + TALLY_AHEAD]; // lines that may still reach their need, ascending
};

// All work on the live lines alone. `rest` is the most that any counter will still gain.
struct tally_kernels {
    // Starts the counters at a byte for each name, none above `most`, and drops hopeless lines.
    void (*start)(struct tally *tally, const uint8_t *bytes, unsigned most, uint64_t rest);
    void (*add_bytes)(struct tally *tally, const uint8_t *bytes);
    // Adds 2^level for each bit of the bitmaps.
    void (*add_rows)(struct tally *tally, const uint8_t *const rows[TALLY_ROWS], size_t level);
    // Drops the lines in which no counter can reach the need.
    void (*prune)(struct tally *tally, uint64_t rest);
    // The counters that reach both `least` and their need: how many, and which, in order.
    size_t (*count)(const struct tally *tally, uint32_t least);
    size_t (*collect)(const struct tally *tally, uint32_t least, uint32_t *names, uint32_t *counts);
    // The names in a bitmap, in order, and their number.
    size_t (*list_bitmap)(const uint8_t *bitmap, size_t lines, uint32_t *names);
};

SIMD_DISPATCH(tally);
