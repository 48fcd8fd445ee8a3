#include "io/record.h"

#include "base/unicode.h"

#define BYTE_ORDER_MARK SPAN("\xef\xbb\xbf")

bool line_is_blank(struct span line)
{
    while (span_starts_with(line, BYTE_ORDER_MARK))
        line = span_skip(line, BYTE_ORDER_MARK.len);
    return span_trim(line).len == 0;
}

static _Noreturn void fail_upstream(struct place at, struct span line)
{
    // A failure that is passed on keeps its first cause.
    static const char lead[] = "the input is incomplete, as an earlier tool failed: ";
    const char *nested = memmem(line.data, line.len, lead, sizeof lead - 1);
    struct span cause =
        span_between(nested ? nested + sizeof lead - 1 : line.data + 1, span_end(line));
    fail_at(at, "%s%.*s", lead, (int)MIN(cause.len, 900), cause.data);
}

static void check_encoding(const struct chunk *chunk, char *line, size_t len)
{
    for (size_t at = 0; (at += chunk->kernels->find_invalid(line + at, len - at)) < len;) {
        if (line[at])
            at += utf8_valid_length((struct span){line + at, len - at});
        if (chunk->layout.repair)
            line[at] = '?';
        else if (!line[at])
            fail_at(chunk->at, "a NUL byte: this is binary data, or UTF-16 that needs "
                               "iconv -f UTF-16 -t UTF-8");
        else
            fail_at(chunk->at, "invalid UTF-8 (byte 0x%02X); convert the file with iconv%s",
                    (uint8_t)line[at],
                    chunk->layout.invalid_remedy ? chunk->layout.invalid_remedy : "");
    }
}

// Deals with all that a plain line can't hold, and returns the line's new start.
static char *clean_line(const struct chunk *chunk, char *line, struct line_scan *scan)
{
    if (line[0] == FAILURE_MARK)
        fail_upstream(chunk->at, (struct span){line, scan->len});
    while (scan->len > scan->text_start && line[scan->len - 1] == '\r')
        scan->len--;
    // Any line may have a BOM, since files are joined with cat.
    while (span_starts_with((struct span){line, scan->len}, BYTE_ORDER_MARK)) {
        line += BYTE_ORDER_MARK.len;
        scan->len -= BYTE_ORDER_MARK.len;
        scan->text_start -= scan->tabs ? BYTE_ORDER_MARK.len : 0;
    }
    check_encoding(chunk, line, scan->len);
    return line;
}

static void move_text_last(char *line, struct record *record, size_t field)
{
    struct span text = record_field(record, field);
    char *saved = alloc_string(text);
    char *start = line + (text.data - line);
    size_t after = (size_t)(span_end(record->line) - span_end(text)) - 1;
    memmove(start, span_end(text) + 1, after);
    start[after] = '\t';
    memcpy(start + after + 1, saved, text.len);
    free(saved);
    record->labels.len = record->line.len - text.len;
    record->text = span_skip(record->line, record->labels.len);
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
            record->line = record->labels = record->text = (struct span){line, 0};
            record->fields = 0;
            return true;
        }
        chunk->index++;
        record->fields = scan.tabs + 1;
        record->labels = (struct span){line, scan.text_start};
        record->text = span_skip(record->line, scan.text_start);
        if (layout->fields && record->fields != layout->fields)
            fail_at(chunk->at, "%zu field%s where the first record has %zu%s", record->fields,
                    record->fields == 1 ? "" : "s", layout->fields,
                    layout->fields == 1 ? "; is that a title, or is there a tab in this text?"
                                        : "");
        if (layout->text_field && layout->text_field < record->fields)
            move_text_last(line, record, layout->text_field - 1);
        if (span_equal(record->line, layout->header))
            fail_at(chunk->at,
                    "the header comes again; give the files as operands, not through cat");
        return true;
    }
    return false;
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
