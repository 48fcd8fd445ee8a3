#include "io/reader.h"

#include "base/number.h"
#include "base/progress.h"
#include "io/output.h"
#include "io/sniff.h"
#include "io/sniff_table.h"

enum {
    READ_BYTES = 64 << 10
};

// A line kept apart from the stream, parsed.
struct kept_line {
    struct chunk chunk;
    struct record record;
    bool present;
};

struct reader {
    struct stream stream;
    size_t files_opened;
    struct source *source;
    struct buf pending; // read from the source but not handed out
    size_t pending_used;
    bool newline_added;    // to the file's last line
    struct chunk position; // holds no bytes: where the next chunk starts, and how it is parsed
    struct kept_line header, first;
    struct chunk current; // for reader_next
};

static struct span unread(const struct reader *reader)
{
    return span_skip(buf_span(&reader->pending), reader->pending_used);
}

// Reads more of a line that has `so_far` bytes and no end yet. The file's last line is given one.
static bool extend_line(struct reader *reader, struct buf *buf, size_t so_far, size_t bytes)
{
    struct place at = {reader->position.at.file, reader->position.at.line + 1};
    if (so_far > LINE_BYTES_MOST)
        fail_at(at, "the line is longer than the limit of 1 GiB");
    size_t got = source_read(reader->source, buf_reserve(buf, bytes), bytes);
    buf->len += got;
    if (got || !so_far)
        return got;
    buf_add_char(buf, '\n');
    reader->newline_added = true;
    return true;
}

// Finds the line that starts `skip` bytes into what is unread, with its newline.
static bool peek_line(struct reader *reader, size_t skip, struct span *line)
{
    for (size_t searched = skip;;) {
        const char *end = span_find(span_skip(unread(reader), searched), '\n');
        if (end) {
            *line = span_between(unread(reader).data + skip, end + 1);
            return true;
        }
        searched = unread(reader).len;
        if (!extend_line(reader, &reader->pending, searched - skip, READ_BYTES))
            return false;
    }
}

// Copies and parses the next line that is not blank; uses it up if it is a header.
static void keep_line(struct reader *reader, struct kept_line *kept, bool use_up)
{
    struct span line;
    for (size_t skip = 0, blanks = 0; peek_line(reader, skip, &line); skip += line.len, blanks++) {
        if (line_is_blank(line)) {
            // A coprocess waits for the answer to a blank line too.
            bool is_last = skip + line.len == unread(reader).len;
            if (reader->stream.keep_blank && !use_up && is_last && !source_is_ready(reader->source))
                return;
            continue;
        }
        kept->chunk = reader->position;
        kept->chunk.at.line += blanks;
        if (use_up)
            kept->chunk.layout.header = SPAN("");
        buf_add(&kept->chunk.bytes, line);
        kept->present = chunk_next(&kept->chunk, &kept->record);
        if (use_up) {
            reader->pending_used += skip + line.len;
            reader->position.at.line += blanks + 1;
        }
        return;
    }
}

static size_t field_in_file(const struct reader *reader, const char *option, const char *field)
{
    const struct record *sample =
        reader->header.present ? &reader->header.record : &reader->first.record;
    uint64_t number;
    if (parse_count(span_of(field), &number)) {
        if (number < 1 || number > sample->fields)
            fail_at(sample->at, "%s %s: the fields are numbered 1 to %zu", option, field,
                    sample->fields);
        return number - 1;
    }
    if (!reader->header.present)
        fail_usage("%s takes a field's number, or with -H its name", option);
    size_t moved = reader->position.layout.text_field;
    for (size_t i = 0; i < sample->fields; i++) {
        if (!span_equal_nocase(span_trim(record_field(sample, i)), span_of(field)))
            continue;
        if (!moved || i + 1 < moved)
            return i;
        return i + 1 == sample->fields ? moved - 1 : i + 1;
    }
    fail_at(sample->at, "%s: the header has no field %s", option, quoted(span_of(field)).text);
}

size_t reader_field(const struct reader *reader, const char *option, const char *field)
{
    const struct layout *layout = &reader->position.layout;
    size_t position = field_in_file(reader, option, field);
    if (!layout->text_field || position + 1 < layout->text_field)
        return position;
    return position + 1 == layout->text_field ? layout->fields - 1 : position - 1;
}

struct span reader_early_lines(struct reader *reader)
{
    while (unread(reader).len < READ_BYTES && source_is_ready(reader->source)) {
        struct buf *pending = &reader->pending;
        size_t got = source_read(reader->source, buf_reserve(pending, READ_BYTES), READ_BYTES);
        if (!got)
            break;
        pending->len += got;
    }
    struct span lines = unread(reader);
    lines.len = MIN(lines.len, READ_BYTES);
    span_cut_last(&lines, '\n');
    return lines;
}

// The first line of all fixes the number of fields and the place of the text.
static void settle_layout(struct reader *reader, struct kept_line *kept)
{
    struct layout *layout = &reader->position.layout;
    if (!kept->present || layout->fields || reader->stream.kind == STREAM_LINES)
        return;
    sniff_first_line(&reader->stream, &kept->record,
                     reader->stream.kind > STREAM_TABLE ? reader_early_lines(reader) : SPAN(""));
    layout->fields = kept->record.fields;
    if (!reader->stream.text_field)
        return;
    layout->text_field = field_in_file(reader, "--text", reader->stream.text_field) + 1;
    kept->chunk.layout = *layout;
    kept->chunk.used = 0;
    kept->chunk.at.line--;
    chunk_next(&kept->chunk, &kept->record);
}

static void read_header(struct reader *reader)
{
    if (!reader->header.present) {
        keep_line(reader, &reader->header, true);
        settle_layout(reader, &reader->header);
        if (reader->header.record.fields > 1)
            reader->position.layout.header = reader->header.record.line;
        return;
    }
    struct kept_line again = {0};
    keep_line(reader, &again, true);
    if (again.present && !span_equal_nocase(again.record.line, reader->header.record.line))
        fail_at(again.record.at, "the header differs from that of %s",
                reader->header.record.at.file);
    buf_release(&again.chunk.bytes);
}

// Each carriage return of a Windows file has a space after it once tr has joined its lines.
static bool has_line_ending_return(struct span line)
{
    for (const char *found; (found = span_find(line, '\r'));
         line = span_between(found + 1, span_end(line)))
        if (found[1] != ' ')
            return true;
    return false;
}

// In a file with no newline at all, carriage returns end the lines, as Excel for Mac saves them.
static void settle_line_ends(struct reader *reader)
{
    struct span line;
    reader->newline_added = false;
    if (!peek_line(reader, 0, &line) || !reader->newline_added || !has_line_ending_return(line))
        return;
    char *text = reader->pending.data;
    for (size_t i = 0; i < line.len; i++)
        if (text[i] == '\r')
            text[i] = '\n';
    reader->newline_added = text[line.len - 2] != '\n';
    reader->pending.len -= !reader->newline_added;
}

static void start_file(struct reader *reader, struct source *source)
{
    reader->source = source;
    reader->files_opened++;
    reader->pending.len = reader->pending_used = 0;
    reader->position.at = (struct place){source_name(source), 0};
    sniff_source(source);
    settle_line_ends(reader);
    if (reader->stream.header)
        read_header(reader);
}

static bool next_file(struct reader *reader)
{
    if (reader->stream.path || reader->files_opened >= reader->stream.path_count)
        return false;
    source_close(reader->source);
    start_file(reader, source_open(reader->stream.paths[reader->files_opened]));
    return true;
}

static void find_first(struct reader *reader)
{
    do
        keep_line(reader, &reader->first, false);
    while (!reader->first.present && !(reader->stream.keep_blank && unread(reader).len) &&
           next_file(reader));
    settle_layout(reader, &reader->first);
    if (reader->first.present && reader->stream.kind > STREAM_TABLE)
        sniff_table(&reader->stream, reader->header.record.line, reader->position.at,
                    reader_early_lines(reader));
}

struct reader *reader_adopt(struct source *source, struct stream stream)
{
    struct reader *reader = NEW(struct reader);
    reader->stream = stream;
    reader->position.kernels = text_kernels();
    reader->position.layout =
        (struct layout){.keep_blank = stream.keep_blank, .repair = stream.repair};
    if (stream.kind == STREAM_DOCUMENTS)
        reader->position.layout.invalid_remedy = ", or pass it through tokenize --invalid replace";
    start_file(reader, source);
    find_first(reader);
    return reader;
}

const char *stream_first_path(const struct stream *stream)
{
    return stream->path ? stream->path : stream->path_count ? stream->paths[0] : "-";
}

struct reader *reader_open(struct stream stream)
{
    return reader_adopt(source_open(stream_first_path(&stream)), stream);
}

void reader_close(struct reader *reader)
{
    source_close(reader->source);
    buf_release(&reader->pending);
    buf_release(&reader->header.chunk.bytes);
    buf_release(&reader->first.chunk.bytes);
    buf_release(&reader->current.bytes);
    free(reader);
}

const struct record *reader_header(const struct reader *reader)
{
    return reader->header.present ? &reader->header.record : NULL;
}

const struct record *reader_first(const struct reader *reader)
{
    return reader->first.present ? &reader->first.record : NULL;
}

bool reader_lacks_last_newline(const struct reader *reader)
{
    return reader->newline_added;
}

const char *reader_name(const struct reader *reader)
{
    return reader->position.at.file;
}

// The length of the whole lines that come nearest to `bytes`, of which the first `known` hold no
// newline; 0 if there is none.
static size_t whole_lines(struct span text, size_t known, size_t bytes)
{
    size_t from = MAX(known, MIN(bytes, text.len));
    const char *after = span_find(span_skip(text, from), '\n');
    if (after)
        return (size_t)(after + 1 - text.data);
    if (!span_find((struct span){text.data + known, from - known}, '\n'))
        return 0;
    while (text.data[from - 1] != '\n')
        from--;
    return from;
}

// Large reads go straight into the chunk; only what follows its last line is copied.
static bool take_from_file(struct reader *reader, struct buf *lines, size_t bytes)
{
    size_t ready = whole_lines(unread(reader), 0, bytes);
    lines->len = 0;
    buf_add_bytes(lines, unread(reader).data, ready ? ready : unread(reader).len);
    reader->pending_used += lines->len;
    if (ready)
        return true;
    while (!ready) {
        size_t known = lines->len;
        if (!extend_line(reader, lines, known, MAX(bytes, READ_BYTES)))
            return false;
        ready = whole_lines(buf_span(lines), known, bytes);
    }
    reader->pending.len = reader->pending_used = 0;
    buf_add(&reader->pending, span_skip(buf_span(lines), ready));
    lines->len = ready;
    return true;
}

bool reader_take(struct reader *reader, struct chunk *chunk, size_t bytes)
{
    if (!reader->first.present)
        find_first(reader);
    while (!take_from_file(reader, &chunk->bytes, bytes))
        if (!next_file(reader))
            return false;
    struct chunk *position = &reader->position;
    struct buf lines = chunk->bytes;
    *chunk = *position;
    chunk->bytes = lines;
    position->at.line += position->kernels->count_byte(lines.data, lines.len, '\n');
    position->offset += lines.len;
    if (reader->stream.numbered)
        for (struct span rest = buf_span(&lines), line; span_split(&rest, '\n', &line);)
            position->index += !line_is_blank(line);
    // Someone who types lines, or a program that waits for each answer, needs no progress.
    if (lines.len >= bytes / 4 && position->offset > bytes * 4)
        progress_show(position->at.line, 0, "lines read");
    return true;
}

bool reader_is_ready(const struct reader *reader)
{
    return reader->current.used < reader->current.bytes.len || span_find(unread(reader), '\n') ||
           source_is_ready(reader->source);
}

bool reader_next(struct reader *reader, struct record *record)
{
    while (!chunk_next(&reader->current, record)) {
        if (!source_is_ready(reader->source))
            output_flush();
        if (!reader_take(reader, &reader->current, READ_BYTES))
            return false;
    }
    return true;
}
