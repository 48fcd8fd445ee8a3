// A record is one line of a stream; a chunk is a run of whole lines that one thread parses.
#pragma once

#include "base/buf.h"
#include "simd/text_kernels.h"

// Spans point into the chunk, and are followed by BUF_SLACK readable bytes.
struct record {
    struct span line;   // without its line end
    struct span labels; // every field but the last, each with its tab
    struct span text;   // the last field
    size_t fields;      // 0 for a blank line, where those are kept
    struct place at;
    uint64_t offset; // bytes before this line, in all the files of the input
    uint64_t index;  // records before this one; set only for a `numbered` stream
};

// How lines become records. The reader fills it in from the first one.
struct layout {
    size_t fields;      // 0 allows any number
    size_t text_field;  // counted from 1, to be moved last; 0 for none
    struct span header; // must not come again; empty for none
    bool keep_blank;
    bool repair;
    const char *invalid_remedy;
};

struct chunk {
    struct buf bytes; // ends in a newline
    size_t used;
    struct layout layout;
    const struct text_kernels *kernels;
    struct place at; // of the line last parsed
    uint64_t offset;
    uint64_t index;
};

// Fails on invalid UTF-8, a ragged row or an earlier tool's failure mark.
bool chunk_next(struct chunk *chunk, struct record *record);
// True for a line of nothing but white space, tabs included.
bool line_is_blank(struct span line);

// Counted from 0; empty past the last.
struct span record_field(const struct record *record, size_t field);
// Fills in the last `count` fields, which must exist, and returns those before, each with its tab.
struct span record_tail(const struct record *record, size_t count, struct span *fields);
