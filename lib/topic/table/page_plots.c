#include "topic/table/page_plots.h"

#include <math.h>

#include "base/html.h"
#include "base/portable_math.h"
#include "base/strtab.h"
#include "topic/table/page_tables.h"
#include "topic/table/plot.h"
#include "topic/table/ranks.h"

enum {
    TICK_GAP_LEAST = 24,
    LOGARITHMIC_FROM = 8 // the largest K over the smallest
};

// A series is the models that differ only in K. It has one colour, and a line joins it.
struct plotted_model {
    double k;
    double place; // on the axis of K
    uint32_t series;
};

struct plotter {
    struct buf *out;
    const struct score_table *table;
    struct plotted_model *models;
    size_t *by_k;  // the models, the smallest K first
    double length; // from the first place to the last
    struct strtab series;
    struct buf tip;
};

// Leaves out the first number that is K, so that lda-10 and lda-20 are one series, lda-K.
static void add_without_k(struct buf *name, struct span label, double k)
{
    for (size_t at = 0; at < label.len; at++) {
        size_t digits = span_leading_digits(span_skip(label, at));
        uint64_t number;
        if (parse_count((struct span){label.data + at, digits}, &number) && (double)number == k) {
            if (digits < label.len)
                buf_add_field(name, (struct span){label.data, at}, 'K');
            label = span_skip(label, at + digits);
            break;
        }
        at += digits;
    }
    buf_add_field(name, label, ' ');
}

// K is the label of that name, where it is a number, and else the number of topics.
static void find_ks(struct plotter *plotter)
{
    const struct sheet *summary = &plotter->table->summary;
    const struct column *sizes = summary->columns.items[plotter->table->model_labels.len];
    const struct column *label = sheet_find_column(summary, SPAN("k"));
    for (size_t row = 0; row < summary->rows; row++) {
        uint64_t k;
        bool given = label && label->kind == COLUMN_LABEL &&
                     parse_count(column_text(label, row), &k) && k > 0;
        plotter->models[row].k = given ? (double)k : sizes->values.items[row];
    }
}

static void find_series(struct plotter *plotter)
{
    const struct sheet *summary = &plotter->table->summary;
    struct buf name = {0};
    for (size_t row = 0; row < summary->rows; row++, name.len = 0) {
        struct plotted_model *model = &plotter->models[row];
        for (size_t i = 0; i < plotter->table->model_labels.len; i++)
            add_without_k(&name, column_text(summary->columns.items[i], row),
                          plotter->length > 0 || i > 0 ? model->k : NAN);
        model->series = strtab_add(&plotter->series, span_trim(buf_span(&name)));
    }
    buf_release(&name);
}

static void place_models(struct plotter *plotter)
{
    size_t count = plotter->table->summary.rows;
    struct plotted_model *models = plotter->models;
    struct merit *smallness = NEW_ARRAY(struct merit, count);
    for (size_t row = 0; row < count; row++)
        smallness[row].value = -models[row].k;
    plotter->by_k = order_of(smallness, count);
    free(smallness);
    double least = models[plotter->by_k[0]].k, most = models[plotter->by_k[count - 1]].k;
    for (size_t row = 0; row < count; row++)
        models[row].place =
            most >= LOGARITHMIC_FROM * least ? portable_log(models[row].k) : models[row].k;
    plotter->length = models[plotter->by_k[count - 1]].place - models[plotter->by_k[0]].place;
}

static void add_series_key(const struct plotter *plotter)
{
    if (plotter->series.count < 2)
        return;
    buf_add(plotter->out, SPAN("<p class=\"series\">"));
    for (uint32_t series = 0; series < plotter->series.count; series++) {
        buf_printf(plotter->out, "<span><i class=\"s%u\"></i>", series % PLOT_COLOURS);
        buf_add_html(plotter->out, strtab_key(&plotter->series, series));
        buf_add(plotter->out, SPAN("</span> "));
    }
    buf_add(plotter->out, SPAN("</p>\n"));
}

static struct error_bar estimate_of(const struct column *column, size_t row)
{
    return (struct error_bar){column->values.items[row],
                              column->models ? column->models[row].sd : NAN};
}

// A row's labels and words.
static struct span tip_of(struct plotter *plotter, const struct sheet *sheet, size_t row)
{
    plotter->tip.len = 0;
    for (size_t i = 0; i < sheet->columns.len; i++)
        if (column_is_text(sheet->columns.items[i]))
            buf_add_field(&plotter->tip, column_text(sheet->columns.items[i], row), ' ');
    return span_trim(buf_span(&plotter->tip));
}

// Series stand a little apart, so that their error bars don't hide each other.
static double place_apart(const struct plotter *plotter, size_t row)
{
    const struct plotted_model *model = &plotter->models[row];
    double series = plotter->series.count, offset = model->series - (series - 1) / 2;
    return model->place +
           offset * (plotter->length > 0 ? plotter->length * MIN(0.03, 0.15 / series) : 1);
}

static void plot_against_k(struct plotter *plotter, const struct column *scores)
{
    const struct sheet *summary = &plotter->table->summary;
    struct plot plot = {plotter->out, AXIS_EMPTY("K"), AXIS_EMPTY(""), .own_x_ticks = true};
    for (size_t row = 0; row < summary->rows; row++) {
        axis_cover(&plot.x, (struct error_bar){place_apart(plotter, row), plotter->length == 0});
        axis_cover(&plot.x, (struct error_bar){plotter->models[row].place, 0});
        // A column that is not ranked can't be compared by eye either.
        if (!isnan(scores->ranks[row]))
            axis_cover(&plot.y, estimate_of(scores, row));
    }
    if (!plot_open(&plot, scores->name, direction_of(scores) < 0 ? "lower is better" : ""))
        return;
    size_t *last_of_series = NEW_ARRAY(size_t, plotter->series.count); // 1 + its row
    double last_tick = -INFINITY;
    for (size_t i = 0; i < summary->rows; i++) {
        size_t row = plotter->by_k[i];
        struct plotted_model model = plotter->models[row];
        if (plot_x(&plot, model.place) >= last_tick + TICK_GAP_LEAST) {
            plot_x_tick(&plot, model.place, model.k);
            last_tick = plot_x(&plot, model.place);
        }
        double here[] = {place_apart(plotter, row), scores->values.items[row]};
        size_t last = last_of_series[model.series];
        if (last)
            plot_line(&plot,
                      (double[]){place_apart(plotter, last - 1), scores->values.items[last - 1]},
                      here, model.series);
        last_of_series[model.series] = row + 1;
        plot_point(&plot, (struct error_bar){here[0], NAN}, estimate_of(scores, row), model.series,
                   3.5, tip_of(plotter, summary, row));
    }
    free(last_of_series);
    plot_close(&plot);
}

static void add_plots_against_k(struct plotter *plotter)
{
    const struct score_table *table = plotter->table;
    bool runs = has_several_runs(table);
    if (table->summary.rows < 2 || (plotter->length == 0 && !runs))
        return;
    buf_printf(plotter->out, "<h2>Scores against K</h2>\n<p>K is the number of topics.%s</p>\n",
               runs ? " A bar is one standard deviation over runs, each way." : "");
    add_series_key(plotter);
    buf_add(plotter->out, SPAN("<div class=\"plots\">\n"));
    for (size_t i = 0; i < table->summary.columns.len; i++)
        if (table->summary.columns.items[i]->kind == COLUMN_SCORE)
            plot_against_k(plotter, table->summary.columns.items[i]);
    buf_add(plotter->out, SPAN("</div>\n"));
}

// Of the summary or of the topics.
static void plot_trade_off(struct plotter *plotter, const struct sheet *sheet,
                           const char *coherence)
{
    const struct column *xs = sheet_find_any(sheet, COLUMN_SCORE, coherence),
                        *ys = sheet_find_any(sheet, COLUMN_SCORE, "exclusivity");
    bool of_models = sheet == &plotter->table->summary;
    struct plot plot = {plotter->out, AXIS_EMPTY(xs->name), AXIS_EMPTY(ys->name), .large = true};
    for (size_t row = 0; row < sheet->rows; row++) {
        if (isfinite(xs->values.items[row]) && isfinite(ys->values.items[row])) {
            axis_cover(&plot.x, estimate_of(xs, row));
            axis_cover(&plot.y, estimate_of(ys, row));
        }
    }
    if (!plot_open(&plot, of_models ? "Models" : "Topics",
                   of_models ? "each with its K" : "point at one for its words"))
        return;
    for (size_t row = 0; row < sheet->rows; row++) {
        struct plotted_model model =
            plotter->models[of_models ? row : model_of_topic(plotter->table, row)];
        plot_point(&plot, estimate_of(xs, row), estimate_of(ys, row), model.series,
                   of_models           ? 4
                   : sheet->rows > 300 ? 2.2
                                       : 3.2,
                   tip_of(plotter, sheet, row));
        if (of_models)
            plot_label(&plot, xs->values.items[row], ys->values.items[row], model.k);
    }
    plot_close(&plot);
}

static void add_trade_off_plots(struct plotter *plotter)
{
    const struct score_table *table = plotter->table;
    const struct column *coherence =
        sheet_find_any(&table->topics, COLUMN_SCORE,
                       "c_npmi|c_v|c_p|c_uci|umass|u_mass|ref_c_npmi|pmi|emb_coherence|ref_pmi");
    if (!coherence || !sheet_find_any(&table->topics, COLUMN_SCORE, "exclusivity"))
        return;
    buf_add(
        plotter->out,
        SPAN("<h2>Coherence against exclusivity</h2>\n<p>Common words raise coherence and lower "
             "exclusivity. The upper right is good at both.</p>\n"));
    add_series_key(plotter);
    buf_add(plotter->out, SPAN("<div class=\"plots pair\">\n"));
    if (table->summary.rows > 1)
        plot_trade_off(plotter, &table->summary, coherence->name);
    plot_trade_off(plotter, &table->topics, coherence->name);
    buf_add(plotter->out, SPAN("</div>\n"));
}

void page_add_plots(struct buf *out, const struct score_table *table)
{
    struct plotter plotter = {
        .out = out, .table = table, .models = NEW_ARRAY(struct plotted_model, table->summary.rows)};
    find_ks(&plotter);
    place_models(&plotter);
    find_series(&plotter);
    add_plots_against_k(&plotter);
    add_trade_off_plots(&plotter);
    free(plotter.models);
    free(plotter.by_k);
    strtab_release(&plotter.series);
    buf_release(&plotter.tip);
}
