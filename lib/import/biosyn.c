// A BioSyn dictionary: "id|id||name|name".
#include "import/job.h"
#include "import/rows.h"

static void convert_line(void *context, void *memory, const struct record *record, struct buf *out)
{
    (void)context;
    struct buf *ids = &((struct name_scratch *)memory)->ids;
    const char *bars = memmem(record->line.data, record->line.len, "||", 2);
    ids->len = 0;
    if (bars)
        ids_add(ids, span_between(record->line.data, bars));
    if (!bars || !ids->len)
        fail_at(record->at, "not a line of a BioSyn dictionary, id|id||name");
    struct span names = span_between(bars + 2, span_end(record->line));
    if (memmem(names.data, names.len, "||", 2))
        fail_at(record->at, "|| comes twice: this is not a BioSyn dictionary, id|id||name");
    for (struct span name; span_split(&names, '|', &name);)
        row_add_name(out, buf_span(ids), name);
}

void import_biosyn(const struct import_job *job)
{
    convert_name_lines(job, convert_line, NULL);
}
