// JSON lines: an object a line.
#include "import/columns.h"
#include "import/job.h"
#include "import/json_object.h"
#include "import/json_scan.h"
#include "import/rows.h"
#include "io/output.h"
#include "run/map.h"
#include "text/fold.h"

struct jsonl {
    struct wanted_columns columns;
    bool *seen; // for each column: some record has it
};

struct scratch {
    bool *seen;
    struct folder folder;
    struct json_object line, inner;
    struct buf folded, value;
};

// A key as it is spelt, else in any letter case. Empty if there is none.
static struct span find_member(struct scratch *scratch, const struct json_object *object,
                               struct span name, struct span folded)
{
    struct span value = json_object_find(object, name);
    for (size_t i = 0; !value.len && i < object->members.len; i++) {
        scratch->folded.len = 0;
        fold_name(&scratch->folder, json_object_key(object, i), &scratch->folded);
        if (span_equal(buf_span(&scratch->folded), folded))
            value = object->members.items[i].value;
    }
    return value;
}

// A key of the line, else a path such as meta.id.
static struct span find_value(struct scratch *scratch, struct span name, struct span folded)
{
    const struct json_object *object = &scratch->line;
    struct span value = find_member(scratch, object, name, folded), step, folded_step;
    if (value.len || !span_find(name, '.'))
        return value;
    while (span_split(&name, '.', &step) && span_split(&folded, '.', &folded_step)) {
        value = find_member(scratch, object, step, folded_step);
        json_object_read(&scratch->inner, value, object->at);
        object = &scratch->inner;
    }
    return value;
}

// A number with a point or an exponent takes its shortest form.
static bool add_item(struct buf *out, struct span value, struct place at)
{
    double real;
    struct span unsigned_part = span_skip(value, span_starts_with(value, SPAN("-")));
    size_t digits = span_leading_digits(unsigned_part);
    if (!digits || digits == unsigned_part.len || !parse_real(value, &real))
        return json_value_add_text(out, value, at);
    row_add_number(out, real);
    return true;
}

static bool add_text(struct buf *out, struct span value, char joint, struct place at)
{
    struct json_scan list = {.rest = value, .at = at};
    if (!json_enter(&list, '['))
        return add_item(out, value, at);
    bool is_text = true;
    for (size_t i = 0; is_text && json_next_item(&list); i++) {
        if (i)
            buf_add_char(out, joint);
        is_text = add_item(out, json_take(&list), at);
    }
    json_scan_close(&list);
    return is_text;
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    const struct wanted_columns *columns = &((const struct jsonl *)context)->columns;
    struct scratch *scratch = memory;
    json_object_read_line(&scratch->line, record->line, record->at);
    for (size_t i = 0; i < columns->len; i++) {
        const struct wanted_column *column = &columns->items[i];
        struct span value = find_value(scratch, column->name, buf_span(&column->folded));
        scratch->seen[i] |= value.len > 0;
        scratch->value.len = 0;
        // A list that is the text holds tokens or a topic's words; one that is a label, ids.
        bool is_text = i + 1 == columns->len;
        if (!add_text(&scratch->value, value, is_text ? ' ' : '|', record->at))
            fail_at(record->at, "%s holds objects or lists, not text; name a part of it, as in a.b",
                    quoted(column->name).text);
        field_add_plain(out, buf_span(&scratch->value), is_text ? '\n' : '\t');
    }
}

static void *start_thread(void *context)
{
    struct scratch *scratch = NEW(struct scratch);
    scratch->seen = NEW_ARRAY(bool, ((const struct jsonl *)context)->columns.len);
    return scratch;
}

static void finish_thread(void *context, void *memory)
{
    struct jsonl *jsonl = context;
    struct scratch *scratch = memory;
    for (size_t i = 0; i < jsonl->columns.len; i++)
        jsonl->seen[i] |= scratch->seen[i];
    folder_release(&scratch->folder);
    json_object_release(&scratch->line);
    json_object_release(&scratch->inner);
    buf_release(&scratch->folded);
    buf_release(&scratch->value);
    free(scratch->seen);
    free(scratch);
}

static _Noreturn void fail_no_key(const struct record *first, struct span name)
{
    struct buf keys = {0};
    struct json_object object = {0};
    json_object_read_line(&object, first->line, first->at);
    for (size_t i = 0; keys.len < 600 && i < object.members.len; i++)
        buf_printf(&keys, " %s", quoted(json_object_key(&object, i)).text);
    fail_at(first->at, "no record has the key %s; this one has%s", quoted(name).text,
            keys.len ? keys.data : " none");
}

void import_jsonl(const struct import_job *job)
{
    struct jsonl jsonl = {.columns = columns_parse(job->columns)};
    size_t count = jsonl.columns.len;
    jsonl.seen = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count && job->header; i++)
        field_add_plain(output_buf(), jsonl.columns.items[i].name, i + 1 < count ? '\t' : '\n');
    struct reader *reader = reader_open(job->input);
    struct map_job map = {
        .context = &jsonl,
        .start = start_thread,
        .each_record = convert_line,
        .finish = finish_thread,
    };
    map_run(&map, reader, job->threads);
    for (size_t i = 0; i < count && reader_first(reader); i++)
        if (!jsonl.seen[i])
            fail_no_key(reader_first(reader), jsonl.columns.items[i].name);
    reader_close(reader);
    columns_release(&jsonl.columns);
    free(jsonl.seen);
}
