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
    uint64_t offset; // bytes before this line in its file, a header apart
    uint64_t index;  // records before this one; set only for a `numbered` stream
};

// How one file's lines become records. The reader settles it from the first row.
struct layout {
    size_t fields;       // in the file; 0 allows any number
    const size_t *order; // the file's columns that make a record, each once; NULL for all
    size_t order_len;
    struct span header; // passed over if it comes again, as after cat; empty for none
    enum {
        UNQUOTE_NOTHING,
        UNQUOTE_LABELS,
        UNQUOTE_ALL
    } unquote;
    bool keep_blank;
    bool verbatim; // a blank line keeps its white space, and the caller looks for failure marks
    bool repair;
    const char *encoding; // that the lines were converted from, if any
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
// How many records chunk_next will give.
uint64_t chunk_count(const struct chunk *chunk);
// True for a line of nothing but white space, tabs included.
bool line_is_blank(struct span line);
// Fails if the line holds the mark of a tool that failed, wherever other tools have moved it.
void line_check_failure_mark(struct span line, struct place at);

// Counted from 0; empty past the last.
struct span record_field(const struct record *record, size_t field);
// Fills in the last `count` fields, which must exist, and returns those before, each with its tab.
struct span record_tail(const struct record *record, size_t count, struct span *fields);
// Adds the field, without its quotes if it is in one pair and has any inner ones doubled.
void field_add_unquoted(struct buf *out, struct span field);
// Adds the value with a space for each tab, line end or other control byte, and then `end`.
void field_add_plain(struct buf *out, struct span value, char end);
