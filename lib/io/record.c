#include "io/record.h"

#include <ctype.h>

#include "base/unicode.h"

#define BYTE_ORDER_MARK SPAN("\xef\xbb\xbf")

static struct span without_marks(struct span line)
{
    while (span_starts_with(line, BYTE_ORDER_MARK))
        line = span_skip(line, BYTE_ORDER_MARK.len);
    return line;
}

bool line_is_blank(struct span line)
{
    return span_trim(without_marks(line)).len == 0;
}

// A message starts with its tool's name and a colon.
static bool is_message(struct span text)
{
    size_t len = 0;
    while (len < text.len && (isalpha((uint8_t)text.data[len]) || text.data[len] == '-'))
        len++;
    return len && span_starts_with(span_skip(text, len), SPAN(": "));
}

void line_check_failure_mark(struct span line, struct place at)
{
    static const char lead[] = "the input is incomplete, as an earlier tool failed: ";
    for (const char *mark; (mark = span_find(line, FAILURE_MARK));) {
        line = span_between(mark + 1, span_end(line));
        if (!is_message(line))
            continue;
        // A failure that is passed on keeps its first cause.
        const char *nested = memmem(line.data, line.len, lead, sizeof lead - 1);
        struct span cause = nested ? span_between(nested + sizeof lead - 1, span_end(line)) : line;
        fail_at(at, "%s%.*s", lead, (int)MIN(cause.len, 900), cause.data);
    }
}

static void check_encoding(const struct chunk *chunk, char *line, size_t len)
{
    const struct layout *layout = &chunk->layout;
    for (size_t at = 0; (at += chunk->kernels->find_invalid(line + at, len - at)) < len;) {
        if (line[at])
            at += utf8_valid_length((struct span){line + at, len - at});
        if (layout->repair)
            line[at] = '?';
        else if (layout->encoding)
            fail_at(chunk->at, "these bytes are not %s; is --encoding right?", layout->encoding);
        else if (!line[at])
            fail_at(chunk->at, "a NUL byte: this is binary data, or UTF-16 that needs "
                               "iconv -f UTF-16 -t UTF-8");
        else
            fail_at(chunk->at, "invalid UTF-8 (byte 0x%02X); convert the file with iconv%s",
                    (uint8_t)line[at], layout->invalid_remedy ? layout->invalid_remedy : "");
    }
}

// Deals with all that a plain line can't hold, and returns the line's new start.
static char *clean_line(const struct chunk *chunk, char *line, struct line_scan *scan)
{
    if (!chunk->layout.verbatim)
        line_check_failure_mark((struct span){line, scan->len}, chunk->at);
    while (scan->len > scan->text_start && line[scan->len - 1] == '\r')
        scan->len--;
    // Any line may have a BOM, since files are joined with cat.
    size_t marks = scan->len - without_marks((struct span){line, scan->len}).len;
    scan->len -= marks;
    scan->text_start -= scan->tabs ? marks : 0;
    check_encoding(chunk, line + marks, scan->len);
    return line + marks;
}

static bool is_quoted(struct span field)
{
    size_t at = 1;
    while (at + 1 < field.len && field.data[0] == '"') {
        if (field.data[at] == '"' && field.data[++at] != '"')
            return false;
        at++;
    }
    return at + 1 == field.len && field.data[0] == '"' && field.data[at] == '"';
}

void field_add_unquoted(struct buf *out, struct span field)
{
    if (!is_quoted(field)) {
        buf_add(out, field);
        return;
    }
    for (size_t at = 1; at + 1 < field.len; at += 1 + (field.data[at] == '"'))
        buf_add_char(out, field.data[at]);
}

void field_add_plain(struct buf *out, struct span value, char end)
{
    enum {
        BLOCK_BYTES = 32
    };
    buf_add(out, value);
    uint8_t *copy = (uint8_t *)out->data + out->len - value.len;
    // Whole blocks, which reach into the buffer's slack, compile to vector instructions.
    for (size_t at = 0; at < value.len; at += BLOCK_BYTES)
        for (size_t i = 0; i < BLOCK_BYTES; i++)
            copy[at + i] = MAX(copy[at + i], ' ');
    buf_add_char(out, end);
}

// Under a header, empty fields past its last name don't count.
static void check_width(const struct layout *layout, struct record *record)
{
    while (layout->header.len && record->fields > layout->fields && !span_trim(record->text).len) {
        record->line.len = record->labels.len - 1;
        record->labels = record->line;
        record->text = span_cut_last(&record->labels, '\t');
        record->labels.len = record->line.len - record->text.len;
        record->fields--;
    }
    if (record->fields == layout->fields)
        return;
    const char *cause = "";
    if (layout->fields == 1)
        cause = "; is that a title, or is there a tab in this text?";
    else if (layout->unquote && record->fields < layout->fields)
        cause = "; if quoted cells hold line breaks, read the file with to-tsv csv";
    fail_at(record->at, "%zu field%s where the %s has %zu%s", record->fields,
            record->fields == 1 ? "" : "s", layout->header.len ? "header" : "first record",
            layout->fields, cause);
}

// Writes the line again where it stands, with the layout's columns and without their quotes.
static void rearrange(const struct layout *layout, char *line, struct record *record)
{
    struct span *fields = NEW_ARRAY(struct span, record->fields), rest = record->line;
    for (size_t i = 0; i < record->fields; i++)
        span_split(&rest, '\t', &fields[i]);
    record->fields = layout->order ? layout->order_len : record->fields;
    struct buf copy = {0};
    buf_reserve(&copy, record->line.len);
    for (size_t i = 0; i < record->fields; i++) {
        struct span field = fields[layout->order ? layout->order[i] : i];
        bool is_text = i + 1 == record->fields;
        record->labels.len = copy.len;
        if (layout->unquote >= (is_text ? UNQUOTE_ALL : UNQUOTE_LABELS))
            field_add_unquoted(&copy, field);
        else
            buf_add(&copy, field);
        buf_add_char(&copy, is_text ? '\n' : '\t');
    }
    memcpy(line, copy.data, copy.len);
    record->line.len = copy.len - 1;
    record->text = span_skip(record->line, record->labels.len);
    buf_release(&copy);
    free(fields);
}

static bool needs_rearranging(const struct layout *layout, const struct record *record)
{
    return layout->order ||
           (layout->unquote &&
            span_find(layout->unquote == UNQUOTE_ALL ? record->line : record->labels, '"'));
}

bool chunk_next(struct chunk *chunk, struct record *record)
{
    const struct layout *layout = &chunk->layout;
    while (chunk->used < chunk->bytes.len) {
        char *line = chunk->bytes.data + chunk->used;
        struct line_scan scan;
        chunk->kernels->scan_line(line, &scan);
        record->offset = chunk->offset + chunk->used;
        chunk->used += scan.len + 1;
        chunk->at.line++;
        if (!scan.plain)
            line = clean_line(chunk, line, &scan);
        record->at = chunk->at;
        record->index = chunk->index;
        record->line = (struct span){line, scan.len};
        if ((uint8_t)line[0] <= ' ' && line_is_blank(record->line)) {
            if (!layout->keep_blank)
                continue;
            record->labels = record->text = (struct span){line, 0};
            record->line.len = layout->verbatim ? scan.len : 0;
            record->fields = 0;
            return true;
        }
        if (span_equal(record->line, layout->header))
            continue;
        chunk->index++;
        record->fields = scan.tabs + 1;
        record->labels = (struct span){line, scan.text_start};
        record->text = span_skip(record->line, scan.text_start);
        if (layout->fields && record->fields != layout->fields)
            check_width(layout, record);
        if (needs_rearranging(layout, record))
            rearrange(layout, line, record);
        return true;
    }
    return false;
}

uint64_t chunk_count(const struct chunk *chunk)
{
    uint64_t count = 0;
    for (struct span rest = buf_span(&chunk->bytes), line; span_split(&rest, '\n', &line);) {
        while (span_ends_with(line, SPAN("\r")))
            line.len--;
        count += !line_is_blank(line) && !span_equal(without_marks(line), chunk->layout.header);
    }
    return count;
}

struct span record_field(const struct record *record, size_t field)
{
    for (struct span rest = record->line, piece; span_split(&rest, '\t', &piece); field--)
        if (field == 0)
            return piece;
    return SPAN("");
}

struct span record_tail(const struct record *record, size_t count, struct span *fields)
{
    fields[count - 1] = record->text;
    struct span rest = {record->labels.data, record->labels.len - (record->labels.len > 0)};
    for (size_t i = count - 1; i-- > 0;)
        fields[i] = span_cut_last(&rest, '\t');
    return span_between(record->line.data, fields[0].data);
}
