// A folder of text files: a document each, labelled by its path.
#include "import/folder.h"
#include "import/rows.h"
#include "io/output.h"

static void write_document(void *context, const struct folder_file *file)
{
    const struct import_job *job = context;
    struct buf text = {0};
    struct lines *lines = lines_open_saved(source_open(file->path), job->encoding);
    for (struct record record; lines_next(lines, &record);) {
        if (text.len + record.line.len > LINE_BYTES_MOST)
            fail_at(record.at, "the file is longer than the limit of 1 GiB");
        buf_add_field(&text, record.line, ' ');
    }
    lines_close(lines);
    field_add_plain(output_buf(), file->label, '\t');
    field_add_plain(output_buf(), span_trim(buf_span(&text)), '\n');
    output_rows_done();
    buf_release(&text);
}

void import_files(const struct import_job *job)
{
    row_write_header(job, "file\ttext");
    folders_walk(job, write_document, (void *)job);
}
