// The kernel that cuts raw text into runs. link/find/raw_tokens.h is its interface.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

enum {
    CUT_PIECE_BYTES = 4 << 10
};

// A run is a row of ASCII letters and digits and of bytes outside ASCII, or one other ASCII sign.
struct cut_runs {
    size_t count;
    bool is_ascii; // the whole piece is
    uint32_t starts[CUT_PIECE_BYTES + 64], ends[CUT_PIECE_BYTES + 64];
};

struct cut_kernels {
    // Cuts a piece of at most CUT_PIECE_BYTES, which BUF_SLACK readable bytes follow.
    void (*cut)(const char *piece, size_t len, struct cut_runs *runs);
};

SIMD_DISPATCH(cut);
