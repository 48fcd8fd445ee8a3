#include "import/text_file.h"

const char *text_file_read_all(const char *path, const char *encoding, char line_end,
                               struct buf *text)
{
    struct lines *file = lines_open_saved(source_open(path), encoding);
    for (struct record record; lines_next(file, &record);) {
        if (text->len + record.line.len > LINE_BYTES_MOST)
            fail_at(record.at, "the file is longer than the limit of 1 GiB");
        buf_add_field(text, record.line, line_end);
    }
    const char *name = lines_name(file);
    lines_close(file);
    return name;
}
