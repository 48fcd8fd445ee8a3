#include "io/lines.h"

#include "base/progress.h"
#include "io/output.h"

enum {
    READ_BYTES = 64 << 10
};

struct lines {
    struct source *source; // or NULL, and then:
    struct lines *input;
    struct stage stage;
    struct buf *staged;    // where the stage's lines go
    uint64_t staged_count; // the number of the last of them
    bool input_ended;

    bool returns_end_lines, after_return;
    bool newline_added; // to the file's last line
    struct buf pending; // read but not handed out
    size_t pending_used;
    struct chunk position; // holds no bytes: where the next chunk starts, and how it is parsed
    struct chunk current;  // for lines_next
};

static struct span unread(const struct lines *lines)
{
    return span_skip(buf_span(&lines->pending), lines->pending_used);
}

// Makes a line end of each carriage return from `start` on that has no newline after it.
static void end_lines_at_returns(struct lines *lines, struct buf *text, size_t start)
{
    char *at = text->data + start;
    // Its return ended the last read, and has become a newline already.
    if (lines->after_return && *at == '\n')
        memmove(at, at + 1, --text->len - start);
    char *end = text->data + text->len;
    lines->after_return = at < end && end[-1] == '\r';
    for (; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 == end || at[1] != '\n')
            *at = '\n';
}

static bool read_source(struct lines *lines, struct buf *buf, size_t bytes)
{
    size_t got = source_read(lines->source, buf_reserve(buf, bytes), bytes);
    buf->len += got;
    if (got && lines->returns_end_lines)
        end_lines_at_returns(lines, buf, buf->len - got);
    return got;
}

static bool run_stage(struct lines *lines, struct buf *buf, size_t bytes)
{
    size_t start = buf->len;
    lines->staged = buf;
    while (!lines->input_ended &&
           (buf->len == start || (buf->len - start < bytes && lines_are_ready(lines->input)))) {
        struct record line;
        lines->input_ended = !lines_next(lines->input, &line);
        if (!lines->input_ended)
            lines->stage.add(lines->stage.context, &line, lines);
        else if (lines->stage.end)
            lines->stage.end(lines->stage.context, lines);
    }
    return buf->len > start;
}

struct buf *stage_line(struct lines *out, uint64_t number)
{
    while (++out->staged_count < number)
        buf_add_char(out->staged, '\n');
    return out->staged;
}

// Reads more of a line that has `so_far` bytes and no end yet. The file's last line is given one.
static bool extend_line(struct lines *lines, struct buf *buf, size_t so_far, size_t bytes)
{
    struct place at = {lines->position.at.file, lines->position.at.line + 1};
    if (so_far > LINE_BYTES_MOST)
        fail_at(at, "the line is longer than the limit of 1 GiB");
    if (lines->source ? read_source(lines, buf, bytes) : run_stage(lines, buf, bytes))
        return true;
    if (so_far) {
        buf_add_char(buf, '\n');
        lines->newline_added = true;
    }
    return so_far;
}

// Finds the line that starts `skip` bytes into what is unread, with its newline.
static bool find_line(struct lines *lines, size_t skip, struct span *line)
{
    for (size_t searched = skip;;) {
        const char *end = span_find(span_skip(unread(lines), searched), '\n');
        if (end) {
            *line = span_between(unread(lines).data + skip, end + 1);
            return true;
        }
        searched = unread(lines).len;
        if (!extend_line(lines, &lines->pending, searched - skip, READ_BYTES))
            return false;
    }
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

static struct lines *new_lines(struct source *source, struct place at)
{
    struct lines *lines = NEW(struct lines);
    lines->source = source;
    lines->position = (struct chunk){.kernels = text_kernels(), .at = at};
    return lines;
}

struct lines *lines_open(struct source *source)
{
    struct lines *lines = new_lines(source, (struct place){source_name(source), 0});
    struct span line;
    if (find_line(lines, 0, &line) && lines->newline_added && has_line_ending_return(line)) {
        lines->newline_added = line.data[line.len - 2] != '\r';
        end_lines_at_returns(lines, &lines->pending, 0);
    }
    return lines;
}

struct lines *lines_open_saved(struct source *source, const char *encoding)
{
    struct lines *lines = new_lines(source, (struct place){source_name(source), 0});
    if (encoding)
        source_decode(source, encoding);
    else if (source_is_utf16(source))
        fail_at(lines->position.at, "this is UTF-16; give --encoding UTF-16");
    lines->returns_end_lines = true;
    lines->position.layout = (struct layout){
        .keep_blank = true,
        .encoding = encoding,
        .invalid_remedy = ", or give to-tsv its encoding, as in --encoding windows-1252",
    };
    return lines;
}

struct lines *lines_through(struct lines *input, struct stage stage)
{
    struct lines *lines = new_lines(NULL, input->position.at);
    lines->input = input;
    lines->stage = stage;
    lines->staged_count = input->position.at.line;
    lines->position.layout.keep_blank = input->position.layout.keep_blank;
    return lines;
}

void lines_close(struct lines *lines)
{
    if (lines->source) {
        source_close(lines->source);
    } else {
        if (lines->stage.release)
            lines->stage.release(lines->stage.context);
        lines_close(lines->input);
    }
    buf_release(&lines->pending);
    buf_release(&lines->current.bytes);
    free(lines);
}

struct layout *lines_layout(struct lines *lines)
{
    return &lines->position.layout;
}

const char *lines_name(const struct lines *lines)
{
    return lines->position.at.file;
}

bool lines_lack_last_newline(const struct lines *lines)
{
    return lines->newline_added;
}

bool lines_are_ready(const struct lines *lines)
{
    return lines->current.used < lines->current.bytes.len || span_find(unread(lines), '\n') ||
           (lines->source ? source_is_ready(lines->source) : lines_are_ready(lines->input));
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

// Large reads go straight into `text`; only what follows its last line is copied.
static bool take_text(struct lines *lines, struct buf *text, size_t bytes)
{
    size_t ready = whole_lines(unread(lines), 0, bytes);
    text->len = 0;
    buf_add_bytes(text, unread(lines).data, ready ? ready : unread(lines).len);
    lines->pending_used += text->len;
    if (ready)
        return true;
    while (!ready) {
        size_t known = text->len;
        if (!extend_line(lines, text, known, MAX(bytes, READ_BYTES)))
            return false;
        ready = whole_lines(buf_span(text), known, bytes);
    }
    lines->pending.len = lines->pending_used = 0;
    buf_add(&lines->pending, span_skip(buf_span(text), ready));
    text->len = ready;
    return true;
}

bool lines_take(struct lines *lines, struct chunk *chunk, size_t bytes)
{
    struct chunk *position = &lines->position;
    bool taken = take_text(lines, &chunk->bytes, bytes);
    struct buf text = chunk->bytes;
    *chunk = *position;
    chunk->bytes = text;
    position->at.line += position->kernels->count_byte(text.data, text.len, '\n');
    position->offset += text.len;
    // Someone who types lines, or a program that waits for each answer, needs no progress.
    if (lines->source && text.len >= bytes / 4 && position->offset > bytes * 4)
        progress_show(position->at.line, 0, "lines read");
    return taken;
}

bool lines_next(struct lines *lines, struct record *record)
{
    while (!chunk_next(&lines->current, record)) {
        if (!lines_are_ready(lines))
            output_flush();
        if (!lines_take(lines, &lines->current, READ_BYTES))
            return false;
    }
    return true;
}

bool lines_peek(struct lines *lines, struct peek *peek)
{
    struct span line;
    if (!find_line(lines, peek->bytes, &line))
        return false;
    struct chunk *copy = &peek->copy;
    struct buf text = copy->bytes;
    text.len = 0;
    buf_add(&text, line);
    *copy = lines->position;
    copy->bytes = text;
    copy->at.line += peek->lines++;
    copy->layout.keep_blank = true;
    copy->layout.fields = copy->layout.unquote = 0;
    copy->layout.order = NULL;
    copy->layout.header = SPAN("");
    peek->bytes += line.len;
    return chunk_next(copy, &peek->record);
}

bool lines_peek_filled(struct lines *lines, struct peek *peek)
{
    while (lines_peek(lines, peek))
        if (peek->record.fields)
            return true;
    return false;
}

void lines_skip(struct lines *lines, const struct peek *peek)
{
    lines->pending_used += peek->bytes;
    lines->position.at.line += peek->lines;
}

void peek_release(struct peek *peek)
{
    buf_release(&peek->copy.bytes);
    *peek = (struct peek){0};
}
