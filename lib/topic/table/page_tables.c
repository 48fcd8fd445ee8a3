#include "topic/table/page_tables.h"

#include <math.h>

#include "base/html.h"
#include "io/output.h"
#include "topic/table/score_legend.h"

enum {
    TOPIC_DIGITS = 3,
    MODEL_DIGITS = 4, // models may be close
    STRIP_WIDTH = 200,
    STRIP_HEIGHT = 26,
    STRIP_COLUMNS_MOST = 9 // a wider summary has no room for it
};

const struct notation page_notation = {
    buf_add_html, "−", "∞", " <br>± ", "", "", "<sup>†</sup>",
};

// The spread of the first score, as a dot for each topic in its model's row.
struct strip {
    const struct column *scores, *centres;
    double low, high;
};

void page_add_element(struct buf *out, const char *tag, struct span text)
{
    buf_printf(out, "<%s>", tag);
    buf_add_html(out, text);
    buf_printf(out, "</%s>\n", tag);
}

static const char *class_of(const struct column *column)
{
    return column->kind == COLUMN_LABEL   ? "label"
           : column->kind == COLUMN_WORDS ? "words"
                                          : "number";
}

// A number's cell holds its exact value for sorting, its full digits for a tooltip, and its rank.
static void open_cell(struct buf *out, const struct column *column, size_t row,
                      const struct table_style *style)
{
    buf_printf(out, "<td class=\"%s", class_of(column));
    if (!column_is_text(column) && isnan(column->values.items[row])) {
        buf_add(out, SPAN(" na"));
    } else if (!column_is_text(column)) {
        double value = column->values.items[row];
        buf_printf(out, "%s\" data-value=\"",
                   column->models && column->models[row].is_best ? " best" : "");
        if (isinf(value))
            buf_add(out, value < 0 ? SPAN("-Infinity") : SPAN("Infinity"));
        else
            buf_printf(out, "%.17g", value);
        buf_add(out, SPAN("\" title=\""));
        buf_add_real(out, value, style->scores.digits);
        if (column->ranks && !isnan(column->ranks[row]))
            buf_printf(out, "\" style=\"--r:%.2f", column->ranks[row]);
    }
    buf_add(out, SPAN("\">"));
}

static void add_cell(struct buf *out, const struct column *column, size_t row, int decimals,
                     const struct table_style *style)
{
    open_cell(out, column, row, style);
    add_typeset_cell(out, column, row, decimals, style, &page_notation);
    double p = column->models ? column->models[row].p : NAN;
    if (p < 0.001)
        buf_add(out, SPAN(" <small>p &lt; 0.001</small>"));
    else if (!isnan(p))
        buf_printf(out, " <small>p = %.*f</small>", p < 0.1 ? 3 : 2, p);
}

// Opens the table, and returns each column's decimals. The row of titles is left open.
static int *add_titles(struct buf *out, const char *id, const struct sheet *sheet, int digits,
                       const struct column *sorted, const struct table_style *style)
{
    int *decimals = NEW_ARRAY(int, sheet->columns.len);
    buf_printf(out, "<table id=\"%s\">\n<thead><tr>", id);
    for (size_t i = 0; i < sheet->columns.len; i++) {
        const struct column *column = sheet->columns.items[i];
        decimals[i] = decimals_of(column, digits, style);
        bool lower_is_better = legend_of(column->name)->lower_is_better;
        const char *first = column_is_text(column) || lower_is_better ? "ascending" : "descending";
        buf_printf(out, "<th scope=\"col\" class=\"%s\" data-first=\"%s\"", class_of(column),
                   first);
        if (column == sorted)
            buf_printf(out, " aria-sort=\"%s\"", first);
        buf_add_char(out, '>');
        if (lower_is_better || column->statistic)
            page_add_element(out, "small",
                             span_of(lower_is_better ? "lower is better" : column->statistic));
        page_add_element(out, "button", span_of(column->name));
        buf_add(out, SPAN("</th>"));
    }
    return decimals;
}

static const struct column *first_score(const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (sheet->columns.items[i]->kind == COLUMN_SCORE)
            return sheet->columns.items[i];
    return NULL;
}

// Its `scores` are NULL if there is no spread to show.
static struct strip strip_of(const struct score_table *table)
{
    struct strip strip = {first_score(&table->topics), first_score(&table->summary), INFINITY,
                          -INFINITY};
    if (!strip.scores || !strip.centres || !strip.centres->statistic ||
        table->summary.columns.len > STRIP_COLUMNS_MOST)
        return (struct strip){0};
    const double *scores = strip.scores->values.items;
    for (size_t row = 0; row < table->topics.rows; row++) {
        strip.low = isfinite(scores[row]) ? MIN(strip.low, scores[row]) : strip.low;
        strip.high = isfinite(scores[row]) ? MAX(strip.high, scores[row]) : strip.high;
    }
    return strip.low < strip.high ? strip : (struct strip){0};
}

static double strip_position(const struct strip *strip, double score)
{
    return STRIP_WIDTH * (score / 2 - strip->low / 2) / (strip->high / 2 - strip->low / 2);
}

static void add_strip_title(struct buf *out, const struct strip *strip,
                            const struct table_style *style)
{
    int decimals = decimals_of(strip->scores, TOPIC_DIGITS, style);
    buf_add(out, SPAN("<th scope=\"col\">"));
    buf_add_html(out, span_of(strip->scores->name));
    buf_add(out, SPAN(" of each topic<small class=\"axis\"><span>"));
    add_rounded(out, strip->low, decimals, &page_notation);
    buf_add(out, SPAN("</span> <span>"));
    add_rounded(out, strip->high, decimals, &page_notation);
    buf_add(out, SPAN("</span></small></th>"));
}

static void add_strip(struct buf *out, const struct strip *strip, const struct score_table *table,
                      size_t model)
{
    buf_printf(out, "<td><svg class=\"strip\" width=\"%d\" height=\"%d\" aria-hidden=\"true\">",
               STRIP_WIDTH, STRIP_HEIGHT);
    struct group runs = group_at(&table->runs_of_model, model);
    for (size_t run = 0; run < runs.len; run++) {
        struct group topics = group_at(&table->topics_of_run, runs.values[run]);
        for (size_t i = 0; i < topics.len; i++) {
            size_t row = topics.values[i];
            double score = strip->scores->values.items[row];
            // The rows' numbers scatter the dots up and down, so that fewer hide each other.
            if (isfinite(score))
                buf_printf(out, "<circle cx=\"%.1f\" cy=\"%zu\" r=\"3\"/>",
                           strip_position(strip, score), STRIP_HEIGHT / 2 - 6 + row * 5 % 13);
        }
    }
    double centre = strip_position(strip, strip->centres->values.items[model]);
    if (isfinite(centre))
        buf_printf(out, "<line x1=\"%.1f\" x2=\"%.1f\" y2=\"%d\"/>", centre, centre, STRIP_HEIGHT);
    buf_add(out, SPAN("</svg></td>"));
}

void page_write_summary(const struct score_table *table, const struct table_style *style)
{
    struct buf *out = output_buf();
    const struct sheet *sheet = &table->summary;
    struct strip strip = strip_of(table);
    int *decimals =
        add_titles(out, "models", sheet, MODEL_DIGITS - has_several_runs(table), NULL, style);
    if (strip.scores)
        add_strip_title(out, &strip, style);
    buf_add(out, SPAN("</tr></thead>\n<tbody>\n"));
    for (size_t row = 0; row < sheet->rows; row++) {
        buf_add(out, SPAN("<tr>"));
        for (size_t i = 0; i < sheet->columns.len; i++) {
            add_cell(out, sheet->columns.items[i], row, decimals[i], style);
            buf_add(out, SPAN("</td>"));
        }
        if (strip.scores)
            add_strip(out, &strip, table, row);
        buf_add(out, SPAN("</tr>\n"));
        output_rows_done();
    }
    buf_add(out, SPAN("</tbody>\n</table>\n"));
    free(decimals);
}

// Closed, they share one line; open, each has its own.
static void add_documents(struct buf *out, struct span lines)
{
    buf_add(out, SPAN("<details><summary>"));
    for (struct span line, label; span_next_word(&lines, '\n', &line);) {
        span_split(&line, '\t', &label);
        buf_add(out, SPAN("<span>"));
        page_add_element(out, "b", label);
        buf_add_html(out, line);
        buf_add(out, SPAN("</span>"));
    }
    buf_add(out, SPAN("</summary></details>"));
}

void page_write_topics(const struct score_table *table, const struct table_style *style,
                       const size_t *order)
{
    struct buf *out = output_buf();
    const struct sheet *sheet = &table->topics;
    const struct column *sorted =
        style->sort ? sheet_find_column(sheet, span_of(style->sort)) : NULL;
    int *decimals = add_titles(out, "topics", sheet, TOPIC_DIGITS, sorted, style);
    buf_add(out, SPAN("</tr></thead>\n<tbody>\n"));
    for (size_t place = 0; place < sheet->rows; place++) {
        size_t row = order[place];
        buf_add(out, SPAN("<tr>"));
        for (size_t i = 0; i < sheet->columns.len; i++) {
            buf_add(out, span_of(i ? "</td>" : ""));
            add_cell(out, sheet->columns.items[i], row, decimals[i], style);
        }
        if (row < table->documents.ends.len && column_text(&table->documents, row).len)
            add_documents(out, column_text(&table->documents, row));
        buf_add(out, SPAN("</td></tr>\n"));
        output_rows_done();
    }
    buf_add(out, SPAN("</tbody>\n</table>\n"));
    free(decimals);
}
