#include "input/topic_rows.h"

#include "base/number.h"
#include "base/unicode.h"
#include "base/words.h"
#include "input/column_names.h"
#include "input/sniff.h"
#include "input/topic_grid.h"
#include "input/topic_words.h"

// Rows go out as they come, so that a scorer works as a coprocess. Those whose form only later
// rows can tell are held back until they do.
enum topic_form {
    UNSEEN,
    WORDS_LAST,       // labels, then a field of words
    TYPED,            // no tab: words, perhaps after "Topic 1:"
    MAYBE_NUMBERED,   // no tab, and so far each row starts with its number
    MAYBE_CELLS,      // so far no row's last field has several words
    NUMBERED_COLUMNS, // the header names topics, or the places of their words
    LIST_OF_LISTS
};

struct topic_rows {
    enum topic_form form;
    const struct column_plan *plan;
    const struct record *header;
    struct topic_grid held;
    uint64_t next_number; // that the next row must start with, if rows are numbered
    bool has_comma_labels;
    struct buf label; // "Topic 1:" on a line of its own, waiting for its words
    struct buf cell;
};

static bool has_several_words(struct span field)
{
    field = column_name(field);
    for (const char *at = field.data; at < span_end(field);)
        if (splits_words(utf8_next(&at)))
            return true;
    return span_starts_with(field, SPAN("["));
}

static void write_fields(struct topic_rows *rows, struct span line, struct place at,
                         struct lines *out)
{
    struct buf *text = stage_line(out, at.line);
    struct span words = span_cut_last(&line, '\t');
    for (struct span label; words.data > line.data && span_split(&line, '\t', &label);) {
        field_add_unquoted(text, label);
        buf_add_char(text, '\t');
    }
    rows->cell.len = 0;
    field_add_unquoted(&rows->cell, words);
    topic_add_words(text, buf_span(&rows->cell), false, at);
    buf_add_char(text, '\n');
}

// Takes what splits a label from its words, such as ":" or a dash, off the start of the text.
static bool take_sign(struct span *text, bool is_named, bool has_comma_labels)
{
    struct span rest = *text, word;
    if (take_word(&rest, &word) &&
        (span_choice(word, ":|.|)|-|\u2013|\u2014|=|->") >= 0 || span_is(word, "|"))) {
        *text = rest;
        return true;
    }
    bool is_tight = word.len && strchr(is_named ? ":,;" : has_comma_labels ? ",;" : "", *word.data);
    *text = is_tight ? span_between(word.data + 1, span_end(*text)) : *text;
    return is_tight;
}

// Takes a label such as "Topic 1:", "Topic #1" or "1." off the start of the line.
static struct span take_numbered_label(struct span *line, bool has_comma_labels)
{
    size_t end = 0;
    while (end < line->len && !is_ascii_digit(line->data[end]) && end < strlen("topic #-"))
        end++;
    end += span_leading_digits(span_skip(*line, end));
    struct span label = {line->data, end}, rest = span_skip(*line, end);
    bool is_named = is_topic_name(label);
    if (!is_named && !is_topic_number(label))
        return SPAN("");
    // With no sign, "topic 1" may be two of the words.
    bool stands_alone = is_named && (label.data[0] == 'T' || span_find(label, '_')) &&
                        (!rest.len || rest.data[0] == ' ');
    if (!take_sign(&rest, is_named, has_comma_labels) && !stands_alone)
        return SPAN("");
    *line = rest;
    return label;
}

// No entry has a colon and a space in it, so in "Rivers: delta, flood" these end a label.
static struct span take_label(struct span *line, bool has_comma_labels)
{
    const char *colon = memmem(line->data, line->len, ": ", 2);
    struct span name = span_between(line->data, colon ? colon : line->data);
    struct span words = span_skip(*line, name.len + (colon != NULL));
    bool is_plain = name.len;
    for (const char *sign = ",;'\""; *sign; sign++)
        is_plain &= !span_find(name, *sign);
    if (!is_plain || !topic_has_entries(words))
        return take_numbered_label(line, has_comma_labels);
    *line = words;
    return span_trim(name);
}

static void write_typed(struct topic_rows *rows, struct span line, struct place at,
                        struct lines *out)
{
    struct span words = span_trim(line), label = take_label(&words, rows->has_comma_labels);
    bool in_entries =
        label.len && strchr(",;", *span_end(label)) && words.len && words.data[0] != '"';
    if (label.len) {
        rows->label.len = 0;
        buf_add_field(&rows->label, label, '\t');
        if (!words.len)
            return;
    }
    struct buf *text = stage_line(out, at.line);
    buf_add(text, buf_span(&rows->label));
    rows->label.len = rows->cell.len = 0;
    field_add_unquoted(&rows->cell, label.len ? span_trim(words) : line);
    topic_add_words(text, buf_span(&rows->cell), in_entries, at);
    buf_add_char(text, '\n');
}

// Takes a whole number and what splits it from the words off the start of the line.
static bool take_number(struct span *line, struct span *digits, uint64_t *number)
{
    *line = span_trim(*line);
    *digits = (struct span){line->data, span_leading_digits(*line)};
    *line = span_skip(*line, digits->len);
    if (!parse_count(*digits, number) || line->len < 2 || !strchr(" ,;", line->data[0]))
        return false;
    *line = span_skip(*line, 1);
    return true;
}

static void write_numbered(const struct held_row *row, struct span line, struct lines *out)
{
    struct span digits;
    uint64_t number;
    take_number(&line, &digits, &number);
    struct buf *text = stage_line(out, row->at.line);
    buf_add_field(text, digits, '\t');
    topic_add_words(text, span_trim(line), false, row->at);
    buf_add_char(text, '\n');
}

static enum topic_form form_of_first(struct topic_rows *rows, const struct record *first)
{
    struct span line = span_trim(first->line), digits;
    if (span_starts_with(line, SPAN("["))) {
        struct span inner = span_trim(span_skip(line, 1));
        if (!inner.len || inner.data[0] == '[' ||
            (inner.len > 1 && inner.data[0] == '(' && is_ascii_digit(inner.data[1])))
            return LIST_OF_LISTS;
    }
    if (first->fields > 1)
        return MAYBE_CELLS;
    if (!take_number(&line, &digits, &rows->next_number))
        return TYPED;
    // As in CSV: "0,river,water", unlike "1,000 people" and "2020, covid".
    rows->has_comma_labels =
        *span_end(digits) != ' ' && line.data[0] != ' ' && !is_ascii_digit(line.data[0]);
    return !rows->has_comma_labels && rows->next_number <= 1 ? MAYBE_NUMBERED : TYPED;
}

// The rows that were held back turn out to have this form.
static void release_as(struct topic_rows *rows, enum topic_form form, size_t spare_tabs,
                       struct lines *out)
{
    for (size_t i = 0; i < rows->held.rows.len; i++) {
        const struct held_row *row = &rows->held.rows.items[i];
        struct span line = topic_grid_line(&rows->held, i);
        line.len -= spare_tabs;
        if (form == WORDS_LAST)
            refuse_word_cells(line, row->at);
        if (form == MAYBE_NUMBERED)
            write_numbered(row, line, out);
        else
            (form == TYPED ? write_typed : write_fields)(rows, line, row->at, out);
    }
    topic_grid_release(&rows->held);
    rows->form = form;
}

// A first row of single words, above numbered topics, may be a header in another language.
static void refuse_unknown_header(const struct topic_grid *held, const struct record *row)
{
    if (held->rows.len != 1 || !is_topic_label(record_field(row, 0), 0))
        return;
    struct record first = {
        .line = topic_grid_line(held, 0), .fields = row->fields, .at = held->rows.items[0].at};
    if (!is_topic_label(record_field(&first, 0), 0))
        fail_with_columns(&first, "it is unclear whether the first row is a header; give -H if it "
                                  "is, or else number it like the others");
}

// Whether the row must wait for later ones. It may settle the form.
static bool must_wait(struct topic_rows *rows, const struct record *row, struct lines *out)
{
    struct span line = row->line, digits;
    uint64_t number;
    if (rows->form == MAYBE_NUMBERED &&
        !(take_number(&line, &digits, &number) && number == rows->next_number++))
        release_as(rows, TYPED, 0, out);
    if (rows->form == MAYBE_CELLS && has_several_words(row->text)) {
        refuse_unknown_header(&rows->held, row);
        release_as(rows, WORDS_LAST, 0, out);
    }
    // A number and one word read the same in either form.
    if (rows->form == MAYBE_CELLS && !rows->held.rows.len && row->fields == 2)
        return !is_topic_label(record_field(row, 0), 0);
    return rows->form != WORDS_LAST && rows->form != TYPED;
}

// As "Topics in the model:", or a spreadsheet's title with its empty cells.
static bool is_heading(const struct record *row)
{
    struct span line = span_trim(row->line), rest = line;
    if (!sniff_is_title(row->line) || is_topic_label(line, 0) || take_label(&rest, false).len)
        return false;
    if (row->fields > 1)
        return span_find(line, ' ');
    return span_ends_with(line, SPAN(":")) && !(line.data[0] >= 'a' && line.data[0] <= 'z');
}

static void add_row(void *context, const struct record *row, struct lines *out)
{
    struct topic_rows *rows = context;
    if (!row->fields) {
        if (!rows->held.rows.len)
            buf_add_char(stage_line(out, row->at.line), '\n');
        return;
    }
    if (rows->plan->has_outliers && span_is(record_field(row, 0), "-1"))
        return;
    if (rows->form == UNSEEN) {
        if (is_heading(row))
            return;
        rows->form = form_of_first(rows, row);
    }
    if (must_wait(rows, row, out)) {
        topic_grid_add(&rows->held, row);
    } else if (row->fields == 1 && rows->form == TYPED) {
        write_typed(rows, row->line, row->at, out);
    } else {
        if (!rows->plan->text_is_picked && !has_several_words(row->text))
            refuse_word_cells(row->line, row->at);
        write_fields(rows, row->line, row->at, out);
    }
}

// The tabs that end every row, if a field of several words comes before them; else 0.
static size_t count_spare_tabs(const struct topic_grid *held)
{
    size_t spare = SIZE_MAX;
    for (size_t i = 0; i < held->rows.len; i++) {
        struct span line = topic_grid_line(held, i);
        size_t tabs = 0;
        while (line.data[line.len - 1 - tabs] == '\t')
            tabs++;
        spare = MIN(spare, tabs);
    }
    for (size_t i = 0; spare && i < held->rows.len; i++) {
        struct span line = topic_grid_line(held, i);
        line.len -= spare;
        if (has_several_words(span_cut_last(&line, '\t')) && line.len)
            return spare;
    }
    return 0;
}

static void end_rows(void *context, struct lines *out)
{
    struct topic_rows *rows = context;
    if (!rows->held.rows.len)
        return;
    size_t spare_tabs = rows->form == MAYBE_CELLS ? count_spare_tabs(&rows->held) : 0;
    if (spare_tabs)
        release_as(rows, WORDS_LAST, spare_tabs, out);
    else if (rows->form == MAYBE_NUMBERED)
        release_as(rows, rows->held.rows.len > 1 ? MAYBE_NUMBERED : TYPED, 0, out);
    else if (rows->form == LIST_OF_LISTS)
        topic_grid_write_lists(&rows->held, out);
    else
        topic_grid_write_cells(&rows->held, rows->header, out);
}

static void free_rows(void *context)
{
    struct topic_rows *rows = context;
    topic_grid_release(&rows->held);
    buf_release(&rows->label);
    buf_release(&rows->cell);
    free(rows);
}

struct lines *topic_stage(struct lines *input, const struct column_plan *plan,
                          const struct record *numbered_header)
{
    struct topic_rows *rows = NEW(struct topic_rows);
    rows->plan = plan;
    rows->header = numbered_header;
    rows->form = numbered_header ? NUMBERED_COLUMNS : plan->text_is_picked ? WORDS_LAST : UNSEEN;
    return lines_through(input, (struct stage){rows, add_row, end_rows, free_rows});
}
