// Character n-grams and skip-grams, as keys of whole code points: equal keys are equal grams.
#pragma once

#include "base/buf.h"

#define GRAM_SHAPES_DEFAULT "2:1,3:1"

enum {
    GRAM_KINDS = 2, // n-grams and skip-grams: `is_skip` picks one
    GRAM_LENGTH_DEFAULT = 3,
    GRAM_LENGTH_MOST = 12,
    GRAM_PATTERNS_MOST = 128 // grams that start at one character, over all shapes
};

// Every `length` characters in order, with at most `skips` skipped in all.
struct gram_shape {
    uint8_t length, skips;
};

// Which characters of a window make a gram.
struct gram_pattern {
    uint8_t length;
    uint8_t offsets[GRAM_LENGTH_MOST];
};

struct gram_spec {
    bool is_skip; // given as shapes
    bool pad;     // length - 1 marks stand before and after the string
    size_t key_words;
    size_t shape_count, pattern_count;
    struct gram_shape shapes[GRAM_PATTERNS_MOST]; // sorted
    struct gram_pattern patterns[GRAM_PATTERNS_MOST];
};

// `length` is from 1 to GRAM_LENGTH_MOST.
struct gram_spec gram_spec_plain(size_t length, bool pad);
// From a list such as "2:1,3:1". Returns NULL, or what is wrong with it.
const char *gram_spec_shapes(struct gram_spec *spec, struct span list);
// A spec as the options that ask for it, such as "--gram 3 --pad", and the way back.
void gram_spec_write(const struct gram_spec *spec, struct buf *out);
bool gram_spec_read(struct gram_spec *spec, struct span text);

// The grams of a string of so many code points. Never fewer for a longer one.
size_t gram_count(const struct gram_spec *spec, size_t code_points);

// One for each thread; ready when zeroed.
struct gram_cutter {
    ARRAY(uint32_t) symbols;
    ARRAY(uint64_t) keys; // `key_words` for each gram of the last string
};

// Cuts valid UTF-8 into grams, repeats included, and returns their number. A string too short for
// any is its own single gram; an empty one has none.
size_t grams_cut(struct gram_cutter *cutter, const struct gram_spec *spec, struct span text);
void gram_cutter_release(struct gram_cutter *cutter);

// A key as text, with \$ for a pad mark and \\ for a backslash, and the way back from valid UTF-8.
void gram_write(const uint64_t *key, size_t key_words, struct buf *out);
bool gram_read(uint64_t *key, size_t key_words, struct span text);
