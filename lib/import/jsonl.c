// JSON lines: an object a line.
#include "import/columns.h"
#include "import/job.h"
#include "import/json.h"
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
    struct buf key, folded, value;
};

static struct node *find_folded(struct scratch *scratch, struct node *object, struct span name)
{
    struct span key;
    struct node *value;
    for (void *cursor = NULL; node_next_member(object, &cursor, &key, &value);) {
        scratch->key.len = scratch->folded.len = 0;
        buf_add(&scratch->key, key);
        fold_name(&scratch->folder, buf_span(&scratch->key), &scratch->folded);
        if (span_equal(buf_span(&scratch->folded), name))
            return value;
    }
    return NULL;
}

// A key as it is spelt, else in any letter case, else a path such as meta.id.
static struct node *find_value(struct scratch *scratch, struct node *object, struct span name,
                               struct span folded)
{
    struct node *value = node_member(object, name);
    if (value || (value = find_folded(scratch, object, folded)) || !span_find(name, '.'))
        return value;
    struct span step, folded_step;
    while (span_split(&name, '.', &step) && span_split(&folded, '.', &folded_step)) {
        value = node_member(object, step);
        object = value ? value : find_folded(scratch, object, folded_step);
    }
    return object;
}

static bool add_text(struct buf *out, const struct node *value, char joint)
{
    if (!node_is_array(value))
        return node_add_text(out, value);
    const struct node *item;
    for (size_t i = 0; (item = node_item(value, i)); i++) {
        if (i)
            buf_add_char(out, joint);
        if (!node_add_text(out, item))
            return false;
    }
    return true;
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    const struct wanted_columns *columns = &((const struct jsonl *)context)->columns;
    struct scratch *scratch = memory;
    struct node *object = node_parse_line(record->line, record->at);
    for (size_t i = 0; i < columns->len; i++) {
        const struct wanted_column *column = &columns->items[i];
        struct node *value = find_value(scratch, object, column->name, buf_span(&column->folded));
        scratch->seen[i] |= value != NULL;
        scratch->value.len = 0;
        // A list that is the text holds tokens or a topic's words; one that is a label, ids.
        bool is_text = i + 1 == columns->len;
        if (!add_text(&scratch->value, value, is_text ? ' ' : '|'))
            fail_at(record->at, "%s holds objects or lists, not text; name a part of it, as in a.b",
                    quoted(column->name).text);
        field_add_plain(out, buf_span(&scratch->value), is_text ? '\n' : '\t');
    }
    node_free(object);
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
    buf_release(&scratch->key);
    buf_release(&scratch->folded);
    buf_release(&scratch->value);
    free(scratch->seen);
    free(scratch);
}

static _Noreturn void fail_no_key(const struct record *first, struct span name)
{
    struct buf keys = {0};
    struct span key;
    struct node *object = node_parse_line(first->line, first->at), *value;
    for (void *cursor = NULL; keys.len < 600 && node_next_member(object, &cursor, &key, &value);)
        buf_printf(&keys, " %s", quoted(key).text);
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
