// The vocabularies of the Comparative Toxicogenomics Database, such as MEDIC.
#include "import/formats.h"
#include "import/rows.h"
#include "io/output.h"

void import_ctd(const struct import_job *job)
{
    struct buf ids = {0};
    struct reader *reader = reader_open(cli_stream(&job->cli, STREAM_LINES, NULL));
    for (struct record record; reader_next(reader, &record); output_rows_done()) {
        if (record.line.data[0] == '#')
            continue;
        struct span fields[8];
        if (split_fields(record.line, '\t', fields, 8) < 8)
            fail_at(record.at, "%zu fields, where CTD's vocabulary has 8 or 9", record.fields);
        ids.len = 0;
        ids_add(&ids, fields[1]);
        ids_add(&ids, fields[2]);
        row_add_name(output_buf(), buf_span(&ids), fields[0]);
        for (struct span name; span_split(&fields[7], '|', &name);)
            row_add_name(output_buf(), buf_span(&ids), name);
    }
    reader_close(reader);
    buf_release(&ids);
}
