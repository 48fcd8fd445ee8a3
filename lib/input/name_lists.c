#include "input/name_lists.h"

#include "input/python_string.h"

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

// Names split by '|', or a list as pandas writes it.
static void add_list(struct span ids, struct span list, struct place at, struct lines *out)
{
    if (span_is(list, "NA") || span_is(list, "[]")) // R's and pandas's empty cells
        return;
    if (!span_starts_with(list, SPAN("['")) && !span_starts_with(list, SPAN("[\""))) {
        for (struct span name; span_split(&list, '|', &name);)
            add_name(ids, name, at, out);
        return;
    }
    struct buf name = {0}, plain = {0};
    do {
        list = span_trim(span_skip(list, 1));
        name.len = plain.len = 0;
        if (!python_string_read(&list, &name))
            break;
        field_add_plain(&plain, buf_span(&name), ' ');
        add_name(ids, buf_span(&plain), at, out);
    } while (span_starts_with(list, SPAN(",")));
    if (!span_is(span_trim(list), "]"))
        fail_at(at, "the list of synonyms is damaged at %s", quoted(list).text);
    buf_release(&name);
    buf_release(&plain);
}

static void add_names(void *context, const struct record *row, struct lines *out)
{
    const struct column_plan *plan = context;
    // With no ids, a concept goes by its first name.
    struct span ids = record_field(row, 0), rest = row->line, cell;
    for (size_t column = 0; span_split(&rest, '\t', &cell); column++)
        if (column >= (size_t)plan->has_ids + plan->has_name)
            add_list(ids, cell, row->at, out);
        else if (column == plan->has_ids)
            add_name(ids, cell, row->at, out);
}

struct lines *name_list_stage(struct lines *input, const struct column_plan *plan)
{
    return lines_through(input, (struct stage){.context = (void *)plan, .add = add_names});
}
