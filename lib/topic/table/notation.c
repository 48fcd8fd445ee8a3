#include "topic/table/notation.h"

#include <math.h>

#include "topic/table/comparison.h"
#include "topic/table/score_legend.h"

double power_of_ten_below(double value, int *exponent)
{
    double power = 1;
    for (*exponent = 0; power > value; --*exponent)
        power /= 10;
    for (; power * 10 <= value; ++*exponent)
        power *= 10;
    return power;
}

int decimals_of(const struct column *column, int digits, const struct table_style *style)
{
    double largest = 0;
    bool whole = true;
    for (size_t row = 0; row < column->values.len; row++) {
        double value = column->values.items[row];
        largest = isfinite(value) ? MAX(largest, fabs(value)) : largest;
        whole &= !isfinite(value) || value == floor(value);
        whole &= !column->models || !(column->models[row].sd > 0);
    }
    if (whole)
        return 0;
    int exponent = 0;
    if (largest > 0)
        power_of_ten_below(largest, &exponent);
    int decimals = (style->digits_given ? (int)style->scores.digits : digits) - 1 - exponent;
    return MIN(MAX(decimals, !style->digits_given), DIGITS_EXACT);
}

void add_rounded(struct buf *out, double value, int decimals, const struct notation *notation)
{
    if (value < 0)
        buf_add(out, span_of(notation->minus));
    if (isinf(value))
        buf_add(out, span_of(notation->infinity));
    else
        buf_printf(out, "%.*f", decimals, fabs(value));
}

void add_typeset_title(struct buf *out, const struct column *column,
                       const struct notation *notation)
{
    if (column->statistic && strcmp(column->statistic, "mean") != 0)
        buf_add_field(out, span_of(column->statistic), ' ');
    notation->add_text(out, span_of(column->name));
    if (legend_of(column->name)->lower_is_better)
        notation->add_text(out, SPAN(" ↓"));
}

void add_typeset_cell(struct buf *out, const struct column *column, size_t row, int decimals,
                      const struct table_style *style, const struct notation *notation)
{
    if (column_is_text(column) || isnan(column->values.items[row])) {
        notation->add_text(out, column_is_text(column) ? column_text(column, row)
                                                       : span_of(style->scores.na));
        return;
    }
    struct model_score model =
        column->models ? column->models[row] : (struct model_score){.sd = NAN};
    buf_add(out, span_of(model.is_best ? notation->bold_start : ""));
    add_rounded(out, column->values.items[row], decimals, notation);
    buf_add(out, span_of(model.is_best ? notation->bold_end : ""));
    if (!isnan(model.sd)) {
        buf_add(out, span_of(notation->plus_minus));
        add_rounded(out, model.sd, decimals, notation);
    }
    if (model.may_be_best)
        buf_add(out, span_of(notation->dagger));
    if (column->statistic && model.unscored > 0)
        buf_printf(out, " (%.9g)", round(model.scored * 10) / 10);
}

void add_key_to_marks(struct buf *out, const struct score_table *table)
{
    bool unscored = false, doubt = false, rivals = table->summary.rows > 1;
    for (size_t i = 0; i < table->summary.columns.len; i++) {
        const struct column *column = table->summary.columns.items[i];
        for (size_t row = 0; column->models && row < table->summary.rows; row++) {
            unscored |= column->statistic && column->models[row].scored > 0 &&
                        column->models[row].unscored > 0;
            doubt |= column->models[row].may_be_best;
        }
    }
    size_t start = out->len;
    if (has_several_runs(table))
        buf_add(out, SPAN("Mean ± standard deviation over runs. "));
    if (rivals && has_several_runs(table))
        buf_printf(out,
                   "Bold: better than every other model (Welch's test, Holm-adjusted, p < %g). ",
                   SIGNIFICANCE);
    else if (rivals)
        buf_add(out,
                SPAN("Bold: ranks first, but with one run of each model that may be chance. "));
    if (doubt)
        buf_add(out, SPAN("†: ranks first, or the test can't tell it from the first. "));
    if (unscored)
        buf_printf(out, "In brackets: the topics that could be scored%s. ",
                   rivals ? "; a model is ranked as if the rest had the worst score" : "");
    out->len -= out->len > start;
}
