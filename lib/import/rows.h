// What the importers share: values from outside become fields that can't break a stream.
#pragma once

#include "import/job.h"
#include "import/json_object.h"

// With the fewest digits that give the same number again.
void row_add_number(struct buf *out, double value);
// With -H, starts standard output with these names, which are split by tabs.
void row_write_header(const struct import_job *job, const char *names);
// Adds ids split by '|' or '+', trimmed, a bare MeSH id with its prefix. They follow any in `ids`.
void ids_add(struct buf *ids, struct span more);
// Adds a terminology's row, unless the name is blank.
void row_add_name(struct buf *out, struct span ids, struct span name);

// Fills in up to `most` fields, the rest as empty, and returns how many the line has.
size_t split_fields(struct span line, char separator, struct span *fields, size_t most);

// An option that picks rows: values split by commas, in any letter case.
// Everything passes an empty one.
bool filter_passes(struct span filter, struct span value);

// Converts, in parallel, a terminology whose lines stand alone. `scratch` is a name_scratch.
struct name_scratch {
    struct buf ids, name;
    struct json_object line;
};
void convert_name_lines(const struct import_job *job,
                        void (*each_line)(void *context, void *scratch, const struct record *record,
                                          struct buf *out),
                        void *context);

// The concept's own id, at the start of its ids or of a row.
static inline struct span first_id(struct span ids)
{
    size_t len = 0;
    while (len < ids.len && ids.data[len] != '|' && ids.data[len] != '\t')
        len++;
    return (struct span){ids.data, len};
}
