// The score table as one web page that needs no other file.
#include "topic/table/layouts.h"

#include <math.h>

#include "io/output.h"
#include "topic/table/score_legend.h"
#include "topic/table/score_page.h"

#define MINUS "\xe2\x88\x92"

enum {
    SHOWN_DIGITS = 3,
    STRIP_WIDTH = 200,
    STRIP_HEIGHT = 26
};

struct page_column {
    const struct column *column;
    double *shades; // each row's rank, from 0 to 1; NULL if there is nothing to compare
    int decimals;
};

// The spread of the first score, as a dot for each topic in its model's row.
struct strip {
    const struct column *scores, *centres;
    double low, high;
    struct buf *dots; // for each model
};

// Every text from outside goes through here.
static void add_escaped(struct buf *out, struct span text)
{
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.data[i];
        if (byte == '&' || byte == '<' || byte == '>' || byte == '"' || byte == '\'')
            buf_printf(out, "&#%d;", byte);
        else
            buf_add_char(out, byte);
    }
}

static void add_element(struct buf *out, const char *tag, struct span text)
{
    buf_printf(out, "<%s>", tag);
    add_escaped(out, text);
    buf_printf(out, "</%s>\n", tag);
}

// One number of decimals for a column: a summary has more, as its models may be close.
static int decimals_of(const struct column *column, const struct table_style *style, bool summary)
{
    double largest = 0;
    bool whole = true;
    for (size_t row = 0; row < column->values.len; row++) {
        double value = column->values.items[row];
        largest = isfinite(value) ? MAX(largest, fabs(value)) : largest;
        whole &= !isfinite(value) || value == floor(value);
    }
    int digits = style->digits_given ? (int)style->scores.digits : SHOWN_DIGITS + summary;
    int decimals = whole ? 0 : digits - 1 - (int)floor(log10(largest));
    return whole ? 0 : MIN(MAX(decimals, !style->digits_given), DIGITS_EXACT);
}

static void add_rounded(struct buf *out, double value, int decimals)
{
    if (value < 0)
        buf_add(out, SPAN(MINUS));
    if (isinf(value))
        buf_add(out, SPAN("\xe2\x88\x9e"));
    else
        buf_printf(out, "%.*f", decimals, fabs(value));
}

static void add_number(struct buf *out, const struct page_column *laid, size_t row, bool summary,
                       const struct table_style *style)
{
    double value = laid->column->values.items[row];
    if (isnan(value)) {
        buf_add(out, SPAN("<td class=\"number na\">"));
        add_escaped(out, span_of(style->scores.na));
    } else {
        bool best = summary && laid->column->models && laid->column->models[row].is_best;
        buf_printf(out, "<td class=\"number%s\" data-value=\"", best ? " best" : "");
        if (isinf(value))
            buf_add(out, value < 0 ? SPAN("-Infinity") : SPAN("Infinity"));
        else
            buf_printf(out, "%.17g", value);
        buf_add(out, SPAN("\" title=\""));
        buf_add_real(out, value, style->scores.digits);
        if (laid->shades && !isnan(laid->shades[row]))
            buf_printf(out, "\" style=\"--r:%.2f", laid->shades[row]);
        buf_add(out, SPAN("\">"));
        add_rounded(out, value, laid->decimals);
    }
    if (laid->column->statistic)
        buf_printf(out, " <small>n = %g</small>", laid->column->models[row].scored);
    buf_add(out, SPAN("</td>"));
}

static const char *class_of(const struct column *column)
{
    return column->kind == COLUMN_LABEL   ? "label"
           : column->kind == COLUMN_WORDS ? "words"
                                          : "number";
}

static void add_title(struct buf *out, const struct column *column, bool sorted)
{
    const struct legend *legend = legend_of(column->name);
    const char *first =
        column_is_text(column) || legend->lower_is_better ? "ascending" : "descending";
    buf_printf(out, "<th scope=\"col\" class=\"%s\" data-first=\"%s\"", class_of(column), first);
    if (sorted)
        buf_printf(out, " aria-sort=\"%s\"", first);
    buf_add_char(out, '>');
    if (column->statistic || legend->lower_is_better)
        add_element(out, "small",
                    span_of(column->statistic ? column->statistic : "lower is better"));
    add_element(out, "button", span_of(column->name));
    buf_add(out, SPAN("</th>"));
}

static double strip_position(const struct strip *strip, double score)
{
    return STRIP_WIDTH * (score / 2 - strip->low / 2) / (strip->high / 2 - strip->low / 2);
}

static const struct column *first_score(const struct sheet *sheet)
{
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (sheet->columns.items[i]->kind == COLUMN_SCORE)
            return sheet->columns.items[i];
    return NULL;
}

// Leaves `dots` NULL if there is no spread to show.
static struct strip strip_of(const struct score_table *table)
{
    struct strip strip = {.low = INFINITY, .high = -INFINITY};
    strip.scores = first_score(&table->topics);
    strip.centres = first_score(&table->summary);
    if (!strip.scores || !strip.centres)
        return strip;
    const double *scores = strip.scores->values.items;
    for (size_t row = 0; row < table->topics.rows; row++) {
        strip.low = isfinite(scores[row]) ? MIN(strip.low, scores[row]) : strip.low;
        strip.high = isfinite(scores[row]) ? MAX(strip.high, scores[row]) : strip.high;
    }
    if (strip.low >= strip.high)
        return strip;
    strip.dots = NEW_ARRAY(struct buf, table->summary.rows);
    // The rows' numbers scatter the dots up and down, so that fewer hide each other.
    for (size_t row = 0; row < table->topics.rows; row++)
        if (isfinite(scores[row]))
            buf_printf(&strip.dots[model_of_topic(table, row)],
                       "<circle cx=\"%.1f\" cy=\"%zu\" r=\"3\"/>",
                       strip_position(&strip, scores[row]), STRIP_HEIGHT / 2 - 6 + row * 5 % 13);
    return strip;
}

static void add_strip_title(struct buf *out, const struct strip *strip,
                            const struct table_style *style)
{
    int decimals = decimals_of(strip->scores, style, false);
    buf_add(out, SPAN("<th scope=\"col\">"));
    add_escaped(out, span_of(strip->scores->name));
    buf_add(out, SPAN(" of each topic<small class=\"axis\"><span>"));
    add_rounded(out, strip->low, decimals);
    buf_add(out, SPAN("</span> <span>"));
    add_rounded(out, strip->high, decimals);
    buf_add(out, SPAN("</span></small></th>"));
}

static void add_strip(struct buf *out, const struct strip *strip, size_t model)
{
    buf_printf(out, "<td><svg width=\"%d\" height=\"%d\" aria-hidden=\"true\">", STRIP_WIDTH,
               STRIP_HEIGHT);
    buf_add(out, buf_span(&strip->dots[model]));
    double centre = strip_position(strip, strip->centres->values.items[model]);
    if (isfinite(centre))
        buf_printf(out, "<line x1=\"%.1f\" x2=\"%.1f\" y2=\"%d\"/>", centre, centre, STRIP_HEIGHT);
    buf_add(out, SPAN("</svg></td>"));
}

// A summary has no `order`, and may have a strip.
static void write_sheet(const struct sheet *sheet, const size_t *order, const struct strip *strip,
                        const struct table_style *style)
{
    struct buf *out = output_buf();
    bool summary = !order;
    size_t count = sheet->columns.len;
    struct page_column *columns = NEW_ARRAY(struct page_column, count);
    buf_printf(out, "<table id=\"%s\">\n<thead><tr>", summary ? "models" : "topics");
    for (size_t i = 0; i < count; i++) {
        const struct column *column = sheet->columns.items[i];
        columns[i] = (struct page_column){column, NULL, decimals_of(column, style, summary)};
        if (column->kind == COLUMN_SCORE)
            columns[i].shades = column->ranks;
        add_title(out, column,
                  !summary && style->sort &&
                      column == sheet_find_column(sheet, span_of(style->sort)));
    }
    if (strip)
        add_strip_title(out, strip, style);
    buf_add(out, SPAN("</tr></thead>\n<tbody>\n"));
    for (size_t place = 0; place < sheet->rows; place++) {
        size_t row = summary ? place : order[place];
        buf_add(out, SPAN("<tr>"));
        for (const struct page_column *laid = columns; laid < columns + count; laid++) {
            if (!column_is_text(laid->column)) {
                add_number(out, laid, row, summary, style);
                continue;
            }
            buf_printf(out, "<td class=\"%s\">", class_of(laid->column));
            add_escaped(out, column_text(laid->column, row));
            buf_add(out, SPAN("</td>"));
        }
        if (strip)
            add_strip(out, strip, row);
        buf_add(out, SPAN("</tr>\n"));
        output_rows_done();
    }
    buf_add(out, SPAN("</tbody>\n</table>\n"));
    free(columns);
}

static void add_head(struct buf *out, struct span heading)
{
    buf_add(out, SPAN("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"));
    add_element(out, "title", heading);
    buf_printf(out, "<style>\n%s</style>\n</head>\n<body>\n", score_page_style);
    add_element(out, "h1", heading);
    buf_add(out, SPAN("<p>Cells are shaded by their rank in the column, from worst "
                      "<span class=\"key\"></span> to best. Click a column's name to sort by "
                      "it.</p>\n"));
}

static void add_legend(struct buf *out, const struct score_table *table)
{
    buf_add(out, SPAN("<h2>Measures</h2>\n<dl>\n"));
    for (size_t i = 0; i < table->summary.columns.len; i++) {
        const struct legend *legend = legend_of(table->summary.columns.items[i]->name);
        if (legend->meaning)
            buf_printf(out, "<dt>%s</dt><dd>%s</dd>\n", legend->name, legend->meaning);
    }
    buf_add(out, SPAN("<dt>n</dt><dd>The number of topics that could be scored.</dd>\n</dl>\n"));
    for (struct span rest = buf_span(&table->remarks), line; span_next_word(&rest, '\n', &line);)
        add_element(out, "p", line);
}

void layout_html(const struct score_table *table, const struct table_style *style,
                 const size_t *order)
{
    struct buf *out = output_buf();
    add_head(out, span_of(style->heading ? style->heading : "Topic scores"));
    add_element(out, "h2", table->summary.rows > 1 ? SPAN("Models") : SPAN("Summary"));
    struct strip strip = strip_of(table);
    write_sheet(&table->summary, NULL, strip.dots ? &strip : NULL, style);
    for (size_t model = 0; strip.dots && model < table->summary.rows; model++)
        buf_release(&strip.dots[model]);
    free(strip.dots);
    if (!style->summary_only) {
        buf_add(out, SPAN("<h2>Topics <input type=\"search\" aria-label=\"Filter the topics\" "
                          "placeholder=\"Filter by word or label\"></h2>\n"));
        write_sheet(&table->topics, order, NULL, style);
    }
    add_legend(out, table);
    buf_printf(out, "<script>\n%s</script>\n</body>\n</html>\n", score_page_script);
}
