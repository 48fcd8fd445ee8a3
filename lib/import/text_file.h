// The lines of a file as editors and spreadsheets save it: in any encoding, and with a carriage
// return alone as a line end too. They are checked as a stream's are, and blank ones are kept.
#pragma once

#include "io/record.h"

// A NULL encoding is UTF-8.
struct text_file *text_file_open(const char *path, const char *encoding);
const char *text_file_name(const struct text_file *file);
// The record lasts until the next call. Flushes standard output before it waits for input.
bool text_file_next(struct text_file *file, struct record *record);
void text_file_close(struct text_file *file);

// Adds all the file's lines, each followed by `line_end`, and returns its name.
const char *text_file_read_all(const char *path, const char *encoding, char line_end,
                               struct buf *text);
