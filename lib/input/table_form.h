// How one file holds a stream: its header, its columns, and the stages that rewrite it.
#pragma once

#include "input/column_plan.h"
#include "input/stream.h"
#include "io/lines.h"

struct table_form {
    struct record names, first; // in the standard columns; with no fields if there is none
    struct buf names_bytes, first_bytes;
    struct peek row; // the first one, as the file has it; its text is kept only for a header
    struct column_plan plan;
    size_t row_names; // 1 if each row starts with a cell that the header doesn't name
};

// The file's lines, not yet looked at. Takes over the source.
struct lines *table_open(struct source *source, const struct stream *stream);
// Uses up any titles and header, and leaves `*lines` giving the stream's records. The lines point
// into the result, which is NULL for a file with no row.
struct table_form *table_form_read(struct lines **lines, const struct stream *stream);
void table_form_free(struct table_form *form);

// Fails unless the records of the two files have their labels in the same places.
void table_form_check_alike(const struct table_form *form, const struct table_form *first);
// As reader_field.
size_t table_form_field(const struct table_form *form, const char *option, const char *field);
