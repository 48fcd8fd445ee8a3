#include "import/text_file.h"

#include <errno.h>
#include <iconv.h>

#include "base/progress.h"
#include "io/output.h"
#include "io/reader.h"

enum {
    READ_BYTES = 64 << 10,
    GROWTH_MOST = 16 // bytes of UTF-8 from one byte
};

struct text_file {
    struct source *source;
    const char *encoding;
    iconv_t converter;
    struct buf encoded; // read but not converted: the start of a character
    bool undecodable;   // reported once the lines before it are used
    bool after_return;  // the last byte was a carriage return
    struct chunk lines;
    size_t held; // bytes of an unfinished line, just past those of `lines`
};

struct text_file *text_file_open(const char *path, const char *encoding)
{
    struct text_file *file = NEW(struct text_file);
    file->encoding = encoding;
    if (encoding && (intptr_t)(file->converter = iconv_open("UTF-8", encoding)) == -1)
        fail_usage("--encoding %s is unknown; iconv -l lists them", quoted(span_of(encoding)).text);
    file->source = source_open(path);
    file->lines = (struct chunk){
        .layout = {.keep_blank = true,
                   .invalid_remedy = ", or name its encoding, as in --encoding windows-1252"},
        .kernels = text_kernels(),
        .at = {source_name(file->source), 0},
    };
    if (!encoding && (source_starts_with(file->source, SPAN("\xff\xfe")) ||
                      source_starts_with(file->source, SPAN("\xfe\xff"))))
        fail_at(file->lines.at, "this is UTF-16; give --encoding UTF-16");
    if (source_starts_with(file->source, SPAN("\xd0\xcf\x11\xe0")))
        fail_at(file->lines.at, "this is an Excel or Word file; save it as CSV or as text");
    return file;
}

const char *text_file_name(const struct text_file *file)
{
    return file->lines.at.file;
}

// Adds what is available as UTF-8, which may be nothing yet; false at the end.
static bool read_decoded(struct text_file *file, struct buf *text)
{
    struct buf *raw = file->encoding ? &file->encoded : text;
    size_t got = source_read(file->source, buf_reserve(raw, READ_BYTES), READ_BYTES);
    raw->len += got;
    if (!file->encoding)
        return got;
    size_t room = (raw->len + 1) * GROWTH_MOST;
    char *from = got ? raw->data : NULL, *to = buf_reserve(text, room);
    bool stopped = iconv(file->converter, &from, &raw->len, &to, &room) == (size_t)-1;
    file->undecodable = got ? stopped && errno != EINVAL : raw->len > 0;
    if (got)
        memmove(raw->data, from, raw->len);
    text->len = (size_t)(to - text->data);
    return got || file->undecodable;
}

// Makes a line end of each carriage return from `start` on that has no newline after it.
static void end_lines_at_returns(struct text_file *file, struct buf *text, size_t start)
{
    if (start == text->len)
        return;
    char *at = text->data + start;
    // Its return ended the last read, and has become a newline already.
    if (file->after_return && *at == '\n')
        memmove(at, at + 1, --text->len - start);
    char *end = text->data + text->len;
    file->after_return = at < end && end[-1] == '\r';
    for (; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at + 1 == end || at[1] != '\n')
            *at = '\n';
}

static bool take_lines(struct text_file *file)
{
    struct buf *text = &file->lines.bytes;
    struct place at = {file->lines.at.file, file->lines.at.line + 1};
    if (file->held)
        memmove(text->data, text->data + text->len, file->held);
    text->len = file->held;
    file->lines.used = file->held = 0;
    for (;;) {
        if (file->undecodable)
            fail_at(at, "these bytes are not %s; is --encoding right?", file->encoding);
        if (text->len > LINE_BYTES_MOST)
            fail_at(at, "the line is longer than the limit of 1 GiB");
        if (!source_is_ready(file->source))
            output_flush();
        size_t known = text->len;
        bool more = read_decoded(file, text);
        end_lines_at_returns(file, text, known);
        if (!more && text->len)
            buf_add_char(text, '\n');
        if (span_find(span_skip(buf_span(text), known), '\n'))
            break;
        if (!more)
            return false;
    }
    for (; text->data[text->len - 1] != '\n'; text->len--)
        file->held++;
    if (at.line > 1 && text->len > READ_BYTES / 4)
        progress_show(at.line, 0, "lines read");
    return true;
}

bool text_file_next(struct text_file *file, struct record *record)
{
    while (!chunk_next(&file->lines, record))
        if (!take_lines(file))
            return false;
    // A blank line may be part of a value, so it gets its white space back.
    if (!record->fields)
        record->line.len = strcspn(record->line.data, "\r\n");
    return true;
}

void text_file_close(struct text_file *file)
{
    if (file->encoding)
        iconv_close(file->converter);
    source_close(file->source);
    buf_release(&file->encoded);
    buf_release(&file->lines.bytes);
    free(file);
}

const char *text_file_read_all(const char *path, const char *encoding, char line_end,
                               struct buf *text)
{
    struct text_file *file = text_file_open(path, encoding);
    for (struct record record; text_file_next(file, &record);) {
        if (text->len + record.line.len > LINE_BYTES_MOST)
            fail_at(record.at, "the file is longer than the limit of 1 GiB");
        buf_add_field(text, record.line, line_end);
    }
    const char *name = text_file_name(file);
    text_file_close(file);
    return name;
}
