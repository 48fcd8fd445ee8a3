// The score table as a stream: the topics, or the summary.
#include "topic/table/layouts.h"

#include "io/output.h"

static void end_record(struct buf *out)
{
    out->data[out->len - 1] = '\n';
    output_rows_done();
}

static void add_number(struct buf *out, double value, struct score_format format)
{
    buf_add_score(out, value, format);
    buf_add_char(out, '\t');
}

// What several runs add comes last, so that the other fields keep their numbers.
static void write_header(const struct sheet *sheet, bool over_runs)
{
    struct buf *out = output_buf();
    for (size_t i = 0; i < sheet->columns.len; i++) {
        const struct column *column = sheet->columns.items[i];
        if (column->statistic)
            buf_printf(out, "%s_%s\t%s_n\t", column->name, column->statistic, column->name);
        else
            buf_add_field(out, span_of(column->name), '\t');
    }
    for (size_t i = 0; over_runs && i < sheet->columns.len; i++) {
        const struct column *column = sheet->columns.items[i];
        if (column->models)
            buf_printf(out, "%s_sd\t%s_p\t", column->name, column->name);
    }
    end_record(out);
}

static void write_row(const struct sheet *sheet, size_t row, bool over_runs,
                      struct score_format format)
{
    struct buf *out = output_buf();
    for (size_t i = 0; i < sheet->columns.len; i++) {
        const struct column *column = sheet->columns.items[i];
        if (column_is_text(column))
            buf_add_field(out, column_text(column, row), '\t');
        else
            add_number(out, column->values.items[row], format);
        if (column->statistic)
            add_number(out, column->models[row].scored, format);
    }
    for (size_t i = 0; over_runs && i < sheet->columns.len; i++) {
        const struct model_score *models = sheet->columns.items[i]->models;
        if (models) {
            add_number(out, models[row].sd, format);
            add_number(out, models[row].p, format);
        }
    }
    end_record(out);
}

void layout_tsv(const struct score_table *table, const struct table_style *style,
                const size_t *order)
{
    const struct sheet *sheet = style->summary_only ? &table->summary : &table->topics;
    write_header(sheet, has_several_runs(table));
    for (size_t place = 0; place < sheet->rows; place++)
        write_row(sheet, style->summary_only ? place : order[place], has_several_runs(table),
                  style->scores);
}
