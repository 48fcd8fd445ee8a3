// The line reader: turns the files of one input into records, one by one or a chunk at a time.
#pragma once

#include "io/record.h"
#include "io/source.h"

#define LINE_BYTES_MOST ((size_t)1 << 30)

// What the caller expects, so that another kind of file is named for what it is.
enum stream_kind {
    STREAM_LINES,       // an outside format: lines with any number of tabs, and no guessing
    STREAM_TABLE,       // counts, models, candidates, hits: the caller checks the fields
    STREAM_TERMINOLOGY, // this and the rest end in free text
    STREAM_DOCUMENTS,
    STREAM_TOPICS,
    STREAM_MENTIONS
};

struct stream {
    enum stream_kind kind;
    const char *path;         // one file; or NULL, and then:
    const char *const *paths; // several, read as one
    size_t path_count;        // with none, standard input
    bool header;              // each file starts with one
    bool header_allowed;      // the tool takes -H for this input
    const char *text_field;   // --text: a number from 1, or a name in the header
    bool keep_blank;          // blank lines are records with no fields
    bool numbered;            // chunks know the index of their first record
    bool repair;              // a NUL or a byte of invalid UTF-8 becomes '?'
};

const char *stream_first_path(const struct stream *stream);

// Waits for the header and the first record.
struct reader *reader_open(struct stream stream);
// The same for a source that is open already, which the reader takes over.
struct reader *reader_adopt(struct source *source, struct stream stream);
void reader_close(struct reader *reader);

// NULL when there is none. They last as long as the reader; the first record is not used up.
// With `keep_blank` it is NULL too while only blank lines have come.
const struct record *reader_header(const struct reader *reader);
const struct record *reader_first(const struct reader *reader);
// Before any record is taken: the whole lines that have come so far, up to a limit, unchecked.
// It never waits for more.
struct span reader_early_lines(struct reader *reader);
// At the end of the input.
bool reader_lacks_last_newline(const struct reader *reader);
// The name of the file being read.
const char *reader_name(const struct reader *reader);
// The position from 0, after --text has moved its field, of the one that `option` gave by name or
// by its number in the file. The input must not be empty.
size_t reader_field(const struct reader *reader, const char *option, const char *field);

// The record lasts until the next call. Flushes standard output before it waits for input.
bool reader_next(struct reader *reader, struct record *record);
// Whether reader_next has input at hand, or the end of it.
bool reader_is_ready(const struct reader *reader);
// Moves about `bytes` of whole lines into the chunk; fewer rather than wait for more.
// Don't call it after reader_next.
bool reader_take(struct reader *reader, struct chunk *chunk, size_t bytes);
