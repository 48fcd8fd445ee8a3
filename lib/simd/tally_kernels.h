// Kernels that add to a tally. All but `start` work on its live lines alone.
#pragma once

#include "simd/cpu.h"
#include "simd/tally.h"

// `rest` is the most that any counter will still gain.
struct tally_kernels {
    // Starts the counters at the bytes, of which none is above `most`, and picks the live lines.
    void (*start)(struct tally *tally, unsigned most, uint64_t rest);
    void (*add_bytes)(struct tally *tally);
    // `first_line` is the tile's, within the bitmaps.
    void (*add_rows)(struct tally *tally, const struct row_group *group, size_t first_line);
};

SIMD_DISPATCH(tally);
