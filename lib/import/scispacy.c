// A scispaCy knowledge base: JSON lines with concept_id, canonical_name and aliases.
#include "import/job.h"
#include "import/json.h"
#include "import/rows.h"

static void add_name(struct buf *out, struct name_scratch *scratch, const struct node *name,
                     struct place at)
{
    scratch->name.len = 0;
    if (!node_add_text(&scratch->name, name))
        fail_at(at, "canonical_name, or one of the aliases, is not a string");
    row_add_name(out, buf_span(&scratch->ids), buf_span(&scratch->name));
}

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    (void)context;
    struct name_scratch *scratch = memory;
    struct node *entity = node_parse_line(record->line, record->at);
    const struct node *name = node_member(entity, SPAN("canonical_name"));
    const struct node *aliases = node_member(entity, SPAN("aliases"));
    scratch->ids.len = scratch->name.len = 0;
    node_add_text(&scratch->name, node_member(entity, SPAN("concept_id")));
    ids_add(&scratch->ids, buf_span(&scratch->name));
    if (!scratch->ids.len || (!name && !aliases))
        fail_at(record->at, "the entity has no %s",
                scratch->ids.len ? "canonical_name" : "concept_id");
    add_name(out, scratch, name, record->at);
    if (!node_is_array(aliases))
        add_name(out, scratch, aliases, record->at);
    for (size_t i = 0; (name = node_item(aliases, i)); i++)
        add_name(out, scratch, name, record->at);
    node_free(entity);
}

void import_scispacy(const struct import_job *job)
{
    convert_name_lines(job, convert_line, NULL);
}
