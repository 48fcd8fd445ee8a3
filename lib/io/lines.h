// The one line reader: a file's whole lines, as they stand or rewritten by a stage.
#pragma once

#include "io/record.h"
#include "io/source.h"

#define LINE_BYTES_MOST ((size_t)1 << 30)

// Takes over the source. In a file with no newline at all, carriage returns end the lines.
struct lines *lines_open(struct source *source);
// A file as editors and spreadsheets save it: in this encoding, or with NULL in UTF-8, and with any
// carriage return as a line end. Blank lines are kept.
struct lines *lines_open_saved(struct source *source, const char *encoding);
void lines_close(struct lines *lines);

// It applies to the lines that are taken from now on.
struct layout *lines_layout(struct lines *lines);
const char *lines_name(const struct lines *lines);
// Known at the end of the file.
bool lines_lack_last_newline(const struct lines *lines);
// Whether a line, or the end, can be had without waiting for a writer.
bool lines_are_ready(const struct lines *lines);

// Moves about `bytes` of whole lines into the chunk; fewer rather than wait for more.
bool lines_take(struct lines *lines, struct chunk *chunk, size_t bytes);
// The record lasts until the next call. Flushes standard output before it waits for input. Don't
// take or peek after it.
bool lines_next(struct lines *lines, struct record *record);

// A look ahead, which uses nothing up. Zeroed, it stands before the next line.
struct peek {
    size_t bytes, lines; // up to the end of `record`
    struct record record;
    struct chunk copy;
};
// Moves on a line, blank or not, and parses it with no regard to columns. False at the end.
bool lines_peek(struct lines *lines, struct peek *peek);
// The same, but it passes over blank lines.
bool lines_peek_filled(struct lines *lines, struct peek *peek);
// Uses up the lines as far as the peek has come. Its record stays valid.
void lines_skip(struct lines *lines, const struct peek *peek);
// Stands the peek before the next line again.
void peek_release(struct peek *peek);

// A stage rewrites lines of another form, such as CSV, as those of a stream.
struct stage {
    void *context;
    void (*add)(void *context, const struct record *line, struct lines *out);
    void (*end)(void *context, struct lines *out); // optional: after the last line
    void (*release)(void *context);                // optional
};
// Takes over the input. The result has its name, its line numbers and its `keep_blank`.
struct lines *lines_through(struct lines *input, struct stage stage);
// For a stage: add one whole line to the result. Blank lines go before it, so that messages give
// it this number.
struct buf *stage_line(struct lines *out, uint64_t number);
