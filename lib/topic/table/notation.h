// Rounded numbers and their marks, for the layouts that are typeset: the page, Markdown and LaTeX.
#pragma once

#include "topic/table/score_sheets.h"
#include "topic/table/table_style.h"

// How one layout spells things.
struct notation {
    void (*add_text)(struct buf *out, struct span text); // users' text stays text
    const char *minus, *infinity, *plus_minus;
    const char *bold_start, *bold_end;
    const char *dagger; // marks the models among which the test finds no best
};

// One number of decimals for a column, which gives its largest value this many digits. --digits
// overrules them.
int decimals_of(const struct column *column, int digits, const struct table_style *style);
void add_rounded(struct buf *out, double value, int decimals, const struct notation *notation);
// The largest power of ten that is at most `value`, which is finite and above 0; and its exponent.
double power_of_ten_below(double value, int *exponent);

// A column's name, with what a reader would not assume: a median, or that lower is better.
void add_typeset_title(struct buf *out, const struct column *column,
                       const struct notation *notation);
// A whole cell: text, or a number with its deviation and marks.
void add_typeset_cell(struct buf *out, const struct column *column, size_t row, int decimals,
                      const struct table_style *style, const struct notation *notation);
// Says in plain text, on one line, what the summary's marks mean.
void add_key_to_marks(struct buf *out, const struct score_table *table);
