// A scispaCy knowledge base: JSON lines with concept_id, canonical_name and aliases.
#include "import/job.h"
#include "import/json_scan.h"
#include "import/rows.h"

static void add_name(struct buf *out, struct name_scratch *scratch, struct span name)
{
    scratch->name.len = 0;
    if (!json_value_add_text(&scratch->name, name, scratch->line.at))
        fail_at(scratch->line.at, "canonical_name, or one of the aliases, is not a string");
    row_add_name(out, buf_span(&scratch->ids), buf_span(&scratch->name));
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    (void)context;
    struct name_scratch *scratch = memory;
    struct json_object *entity = &scratch->line;
    json_object_read_line(entity, record->line, record->at);
    struct span name = json_object_find(entity, SPAN("canonical_name"));
    struct span aliases = json_object_find(entity, SPAN("aliases"));
    scratch->ids.len = scratch->name.len = 0;
    json_value_add_text(&scratch->name, json_object_find(entity, SPAN("concept_id")), record->at);
    ids_add(&scratch->ids, buf_span(&scratch->name));
    if (!scratch->ids.len || (!name.len && !aliases.len))
        fail_at(record->at, "the entity has no %s",
                scratch->ids.len ? "canonical_name" : "concept_id");
    add_name(out, scratch, name);
    struct json_scan list = {.rest = aliases, .at = record->at};
    if (!json_enter(&list, '['))
        add_name(out, scratch, aliases);
    else
        while (json_next_item(&list))
            add_name(out, scratch, json_take(&list));
    json_scan_close(&list);
}

void import_scispacy(const struct import_job *job)
{
    convert_name_lines(job, convert_line, NULL);
}
