// Checked writing: standard output, and files that appear whole or not at all.
#pragma once

#include "base/buf.h"

// Add rows to this buffer and call output_rows_done after whole lines. One thread at a time.
struct buf *output_buf(void);
void output_rows_done(void);
// Writes whole lines at once, after anything buffered.
void output_write(struct span lines);
void output_flush(void);
// Flushes and checks; `return output_close();` ends main.
int output_close(void);

// Written under a temporary name until committed. "-" is standard output.
struct outfile *outfile_open(const char *path);
void outfile_write(struct outfile *file, struct span bytes);
// Puts the file in place and frees the handle.
void outfile_commit(struct outfile *file);
