// Kernels that choose counters among the live lines of a tally.
#pragma once

#include "simd/cpu.h"
#include "simd/tally.h"

struct mark_kernels {
    // Marks the counters within `rest` of their need, and drops the lines with none.
    void (*mark)(struct tally *tally, uint64_t rest);
    // If more than `crowd` counters are marked, leaves only the k highest and their equals marked,
    // and returns the least of them. Otherwise 0.
    uint32_t (*mark_highest)(struct tally *tally, size_t k, size_t crowd);
    // The marked names, in order, with their counts. Returns their number.
    size_t (*collect)(const struct tally *tally, uint32_t *names, uint32_t *counts);
    // The names in a bitmap, in order, and their number.
    size_t (*list_bitmap)(const uint8_t *bitmap, size_t lines, uint32_t *names);
};

SIMD_DISPATCH(mark);
