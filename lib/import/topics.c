// Topics in any form, as every tool reads them.
#include "import/job.h"
#include "io/output.h"

void import_topics(const struct import_job *job)
{
    struct stream input = job->input;
    input.kind = STREAM_TOPICS;
    input.header = job->header;
    input.whole = true;
    struct reader *reader = reader_open(input);
    const struct record *first = reader_first(reader);
    if (reader_header(reader))
        buf_add_field(output_buf(), reader_header(reader)->line, '\n');
    else if (job->header && first)
        for (size_t left = first->fields; left; left--)
            buf_printf(output_buf(), left == 1 ? "words\n" : left == 2 ? "topic\t" : "label\t");
    for (struct record topic; reader_next(reader, &topic); output_rows_done())
        buf_add_field(output_buf(), topic.line, '\n');
    reader_close(reader);
}
