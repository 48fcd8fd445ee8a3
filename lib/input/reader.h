// Turns the files of one input into records, one by one or a chunk at a time. Each file's form is
// settled by its name and first row, and its records come out in the stream's standard columns.
#pragma once

#include "input/stream.h"
#include "io/lines.h"

// Waits for the header and the first record.
struct reader *reader_open(struct stream stream);
// The same for a source that is open already, which the reader takes over.
struct reader *reader_adopt(struct source *source, struct stream stream);
void reader_close(struct reader *reader);

// These are NULL when there is none, and last as long as the reader.
// The names of the first record's fields.
const struct record *reader_names(const struct reader *reader);
// The same, if they are to be written.
const struct record *reader_header(const struct reader *reader);
// It is not used up. With `keep_blank` it is NULL too if the input starts with a blank line.
const struct record *reader_first(const struct reader *reader);

// The name of the file being read.
const char *reader_name(const struct reader *reader);
// The position from 0, once the columns have moved, of the field that `option` gave by name or by
// its number in the file. The input must not be empty.
size_t reader_field(const struct reader *reader, const char *option, const char *field);

// The record lasts until the next call. Flushes standard output before it waits for input.
bool reader_next(struct reader *reader, struct record *record);
// Whether reader_next has input at hand, or the end of it.
bool reader_is_ready(const struct reader *reader);
// Moves about `bytes` of whole lines into the chunk; fewer rather than wait for more.
// Don't call it after reader_next.
bool reader_take(struct reader *reader, struct chunk *chunk, size_t bytes);
