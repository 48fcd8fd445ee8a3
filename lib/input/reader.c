#include "input/reader.h"

#include "input/sniff.h"
#include "input/table_form.h"
#include "io/output.h"

enum {
    NEXT_BYTES = 64 << 10
};

struct reader {
    struct stream stream;
    size_t files_opened;
    struct lines *lines;
    bool settled; // the form of the file being read is known
    // Of each file that has a row. Chunks point into them, also after their file is closed.
    ARRAY(struct table_form *) forms;
    const struct table_form *first_form; // of the first file with a record, else with a header
    uint64_t index;
    bool has_text, has_spaced_label; // in the file being read
    struct chunk current;            // for reader_next
};

static void start_file(struct reader *reader, struct source *source)
{
    sniff_source(source);
    reader->lines = table_open(source, &reader->stream);
    reader->settled = reader->has_text = reader->has_spaced_label = false;
}

// As after a spare tab at the end of each line, where every result would be that of no text.
static void watch_for_text(struct reader *reader, struct span lines)
{
    for (struct span line; !reader->has_text && span_split(&lines, '\n', &line);) {
        reader->has_text = span_trim(span_cut_last(&line, '\t')).len;
        reader->has_spaced_label |= span_find(span_cut_last(&line, '\t'), ' ') != NULL;
    }
}

static bool next_file(struct reader *reader)
{
    const struct stream *stream = &reader->stream;
    struct place whole = {reader_name(reader), 0};
    if (stream->needs_last_newline && lines_lack_last_newline(reader->lines))
        fail_at(whole, "the file is cut off: its last line has no newline");
    if (reader->has_spaced_label && !reader->has_text)
        fail_at(whole, "the lines end in a tab, so their text is empty; remove it, or name the "
                       "text's field with --text");
    if (stream->path || reader->files_opened >= stream->path_count)
        return false;
    lines_close(reader->lines);
    start_file(reader, source_open(stream->paths[reader->files_opened++]));
    return true;
}

// A coprocess waits for the answer to a blank line too, so those go out before the form is known.
static bool starts_with_kept_blank(struct reader *reader)
{
    struct peek peek = {0};
    bool blank = lines_layout(reader->lines)->keep_blank && !reader->stream.header &&
                 lines_peek(reader->lines, &peek) && !peek.record.fields;
    peek_release(&peek);
    return blank;
}

static void settle(struct reader *reader)
{
    if (reader->settled || starts_with_kept_blank(reader))
        return;
    reader->settled = true;
    struct table_form *form = table_form_read(&reader->lines, &reader->stream);
    if (!form)
        return;
    ARRAY_PUSH(reader->forms, form);
    const struct table_form *first = reader->first_form;
    if (!first || (!first->first.fields && form->first.fields))
        reader->first_form = form;
    else if (!reader->stream.text_only && reader->stream.kind != STREAM_LINES)
        table_form_check_alike(form, first);
}

struct reader *reader_adopt(struct source *source, struct stream stream)
{
    struct reader *reader = NEW(struct reader);
    reader->stream = stream;
    reader->files_opened = 1;
    start_file(reader, source);
    do
        settle(reader);
    while (reader->settled && !reader_first(reader) && next_file(reader));
    return reader;
}

struct reader *reader_open(struct stream stream)
{
    return reader_adopt(source_open(stream_first_path(&stream)), stream);
}

void reader_close(struct reader *reader)
{
    lines_close(reader->lines);
    for (size_t i = 0; i < reader->forms.len; i++)
        table_form_free(reader->forms.items[i]);
    free(reader->forms.items);
    buf_release(&reader->current.bytes);
    free(reader);
}

const struct record *reader_names(const struct reader *reader)
{
    const struct table_form *form = reader->first_form;
    return form && form->names.fields ? &form->names : NULL;
}

const struct record *reader_header(const struct reader *reader)
{
    return reader->stream.header ? reader_names(reader) : NULL;
}

const struct record *reader_first(const struct reader *reader)
{
    const struct table_form *form = reader->first_form;
    return form && form->first.fields ? &form->first : NULL;
}

size_t reader_field(const struct reader *reader, const char *option, const char *field)
{
    return table_form_field(reader->first_form, option, field);
}

const char *reader_name(const struct reader *reader)
{
    return lines_name(reader->lines);
}

bool reader_take(struct reader *reader, struct chunk *chunk, size_t bytes)
{
    // Until the form is known, the only line that may go out is the blank one at the start.
    for (settle(reader); !lines_take(reader->lines, chunk, reader->settled ? bytes : 0);
         settle(reader))
        if (!next_file(reader))
            return false;
    if (reader->stream.kind > STREAM_TABLE && !chunk->layout.order && !chunk->layout.header.len &&
        !reader->stream.text_field)
        watch_for_text(reader, buf_span(&chunk->bytes));
    chunk->index = reader->index;
    if (reader->stream.numbered)
        reader->index += chunk_count(chunk);
    return true;
}

bool reader_is_ready(const struct reader *reader)
{
    return reader->current.used < reader->current.bytes.len || lines_are_ready(reader->lines);
}

bool reader_next(struct reader *reader, struct record *record)
{
    while (!chunk_next(&reader->current, record)) {
        if (!lines_are_ready(reader->lines))
            output_flush();
        if (!reader_take(reader, &reader->current, NEXT_BYTES))
            return false;
    }
    return true;
}
