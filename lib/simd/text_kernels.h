// Kernels over bytes of text. Each may read, and write, up to BUF_SLACK bytes past the end.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "simd/cpu.h"

struct line_scan {
    size_t len;        // up to the newline
    size_t text_start; // just after the last tab
    size_t tabs;
    bool plain; // nothing but tabs and ASCII from the space up
};

struct text_kernels {
    // The line at `text`, which must end in a newline.
    void (*scan_line)(const char *text, struct line_scan *scan);
    size_t (*count_byte)(const char *text, size_t len, char byte);
    // Writes the offset of each `byte` and returns their number. `offsets` holds len + 64.
    size_t (*find_all)(const char *text, size_t len, char byte, uint32_t *offsets);
    // The offset of the first NUL, or of the first character that is invalid UTF-8 or has a stray
    // tail byte after it; else `len`. The byte after the text must be ASCII.
    size_t (*find_invalid)(const char *text, size_t len);
    // Copies the ASCII at the start, in lower case if asked, and returns its length.
    size_t (*copy_ascii)(const char *text, size_t len, bool lower, char *out);
    // Copies letters and digits, with one space for each run of other bytes that follows one.
    // Stops at '_' or a byte outside ASCII, and returns the bytes read. Advances `*out`.
    size_t (*split_ascii)(const char *text, size_t len, bool in_token, char **out);
};

SIMD_DISPATCH(text);
