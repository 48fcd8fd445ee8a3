// Any stream as CSV, in which no cell is a formula.
#include "base/number.h"
#include "base/unicode.h"
#include "export/cells.h"
#include "export/job.h"
#include "io/output.h"
#include "run/map.h"

// Such as -0.5 or +1e-9; -inf would be a formula.
static bool is_number(struct span cell)
{
    double value;
    return is_ascii_digit(span_end(cell)[-1]) && parse_real(cell, &value);
}

// Spreadsheets pass over white space before a sign, and some take the full-width signs too.
static bool is_formula(struct span cell)
{
    static const uint32_t signs[] = {'=', '+', '-', '@', 0xff1d, 0xff0b, 0xff0d, 0xff20};
    for (const char *at = cell.data; at < span_end(cell);) {
        uint32_t point = utf8_next(&at);
        if (point <= ' ' || point == 0xa0 || point == 0x3000 || point == 0xfeff)
            continue;
        for (size_t i = 0; i < COUNT_OF(signs); i++)
            if (point == signs[i])
                return !is_number(cell);
        return false;
    }
    return false;
}

static void add_row(void *context, void *scratch, const struct record *record, struct buf *out)
{
    (void)scratch;
    for (struct span rest = record->line, cell; span_split(&rest, '\t', &cell);) {
        // Both delimiters are quoted, since a spreadsheet may be set to split at either.
        cell_add(out, is_formula(cell) ? "'" : "", cell, ",;\r");
        buf_add_char(out, (char)(rest.data ? *(const char *)context : '\n'));
    }
}

void export_csv(const struct export_job *job)
{
    char delimiter = (char)(job->delimiter ? job->delimiter[0] : ',');
    if (job->delimiter && span_choice(span_of(job->delimiter), ",|;") < 0)
        fail_usage("--delimiter takes , or ;");
    if (job->byte_order_mark)
        buf_add(output_buf(), SPAN("\xef\xbb\xbf"));
    struct reader *reader = reader_open(job->input);
    map_run(&(struct map_job){.context = &delimiter, .each_record = add_row}, reader, job->threads);
    reader_close(reader);
}
