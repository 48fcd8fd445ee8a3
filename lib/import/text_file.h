// A whole file, as editors and spreadsheets save it.
#pragma once

#include "io/lines.h"

#define text_file lines
#define text_file_open(path, encoding) lines_open_saved(source_open(path), encoding)
#define text_file_name lines_name
#define text_file_next lines_next
#define text_file_close lines_close

// Adds all the file's lines, each followed by `line_end`, and returns its name.
const char *text_file_read_all(const char *path, const char *encoding, char line_end,
                               struct buf *text);
