#include "import/rows.h"

#include "io/output.h"
#include "run/map.h"

enum {
    BLOCK_BYTES = 32
};

void row_add_value(struct buf *out, struct span value, char end)
{
    buf_add(out, value);
    uint8_t *copy = (uint8_t *)out->data + out->len - value.len;
    // Whole blocks, which reach into the buffer's slack, compile to vector instructions.
    for (size_t at = 0; at < value.len; at += BLOCK_BYTES)
        for (size_t i = 0; i < BLOCK_BYTES; i++)
            copy[at + i] = MAX(copy[at + i], ' ');
    buf_add_char(out, end);
}

void row_add_number(struct buf *out, double value)
{
    size_t start = out->len;
    double again;
    for (size_t digits = DIGITS_EXACT - 2; digits <= DIGITS_EXACT; digits++) {
        out->len = start;
        buf_add_real(out, value, digits);
        if (parse_real(span_skip(buf_span(out), start), &again) && again == value)
            return;
    }
}

void row_write_header(const struct import_job *job, const char *names)
{
    if (job->header)
        buf_add_field(output_buf(), span_of(names), '\n');
}

void row_add_word(struct buf *out, struct span phrase)
{
    phrase = span_trim(phrase);
    if (!phrase.len)
        return;
    if (out->data[out->len - 1] != '\t')
        buf_add_char(out, ' ');
    for (size_t i = 0; i < phrase.len; i++)
        if ((uint8_t)phrase.data[i] > ' ')
            buf_add_char(out, phrase.data[i]);
        else if (out->data[out->len - 1] != '_')
            buf_add_char(out, '_');
}

// D or C with six or nine digits. A UMLS concept has seven.
static bool is_bare_mesh_id(struct span id)
{
    uint64_t number;
    return (id.len == 7 || id.len == 10) && (id.data[0] == 'D' || id.data[0] == 'C') &&
           parse_count(span_skip(id, 1), &number);
}

void ids_add(struct buf *ids, struct span more)
{
    for (struct span rest = more, composite; span_split(&rest, '|', &composite);) {
        char separator = '|';
        for (struct span id; span_split(&composite, '+', &id);) {
            id = span_trim(id);
            if (!id.len)
                continue;
            if (ids->len)
                buf_add_char(ids, separator);
            if (is_bare_mesh_id(id))
                buf_add(ids, SPAN("MESH:"));
            buf_add(ids, id);
            separator = '+';
        }
    }
}

void row_add_name(struct buf *out, struct span ids, struct span name)
{
    name = span_trim(name);
    if (!name.len)
        return;
    row_add_value(out, ids, '\t');
    row_add_value(out, name, '\n');
}

size_t split_fields(struct span line, char separator, struct span *fields, size_t most)
{
    size_t count = 0;
    for (struct span field; span_split(&line, separator, &field); count++)
        if (count < most)
            fields[count] = field;
    for (size_t i = count; i < most; i++)
        fields[i] = SPAN("");
    return count;
}

bool filter_passes(struct span filter, struct span value)
{
    for (struct span rest = filter, item; span_next_word(&rest, ',', &item);)
        if (span_equal_nocase(span_trim(item), value))
            return true;
    return !filter.len;
}

static void *new_name_scratch(void *context)
{
    (void)context;
    return NEW(struct name_scratch);
}

static void free_name_scratch(void *context, void *memory)
{
    (void)context;
    struct name_scratch *scratch = memory;
    buf_release(&scratch->ids);
    buf_release(&scratch->name);
    free(scratch);
}

void convert_name_lines(const struct import_job *job,
                        void (*each_line)(void *context, void *scratch, const struct record *record,
                                          struct buf *out),
                        void *context)
{
    struct reader *reader = reader_open(job->input);
    struct map_job map = {
        .context = context,
        .start = new_name_scratch,
        .each_record = each_line,
        .finish = free_name_scratch,
    };
    map_run(&map, reader, job->threads);
    reader_close(reader);
}
