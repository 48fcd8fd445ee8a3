#include "io/name_lists.h"

static void add_name(struct span ids, struct span name, struct place at, struct lines *out)
{
    name = span_trim(name);
    if (!name.len)
        return;
    if (!span_trim(ids).len)
        fail_at(at, "the name %s has no id", quoted(name).text);
    struct buf *row = stage_line(out, at.line);
    buf_add_field(row, ids, '\t');
    buf_add_field(row, name, '\n');
}

static void add_names(void *context, const struct record *row, struct lines *out)
{
    const struct column_plan *plan = context;
    // With no ids, a concept goes by its first name.
    struct span ids = record_field(row, 0), synonyms = row->text;
    if (plan->has_name)
        add_name(ids, record_field(row, plan->has_ids), row->at, out);
    if (span_is(synonyms, "NA")) // R's empty cell
        return;
    for (struct span name; span_split(&synonyms, '|', &name);)
        add_name(ids, name, row->at, out);
}

struct lines *name_list_stage(struct lines *input, const struct column_plan *plan)
{
    return lines_through(input, (struct stage){.context = (void *)plan, .add = add_names});
}
