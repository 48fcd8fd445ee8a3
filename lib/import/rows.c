#include "import/rows.h"

#include "io/output.h"
#include "run/map.h"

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
    field_add_plain(out, ids, '\t');
    field_add_plain(out, name, '\n');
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
    json_object_release(&scratch->line);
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
