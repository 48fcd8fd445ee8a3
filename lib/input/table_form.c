#include "input/table_form.h"

#include "base/number.h"
#include "input/column_names.h"
#include "input/csv_table.h"
#include "input/name_lists.h"
#include "input/sniff.h"
#include "input/topic_rows.h"

enum {
    TITLES_MOST = 20
};

static bool is_csv(const char *file, const struct stream *stream)
{
    struct span name = span_of(file), suffix = span_cut_last(&name, '.');
    if (span_equal_nocase(suffix, SPAN("gz")))
        suffix = span_cut_last(&name, '.');
    return stream->kind > STREAM_TABLE && name.len && span_equal_nocase(suffix, SPAN("csv"));
}

struct lines *table_open(struct source *source, const struct stream *stream)
{
    bool csv = is_csv(source_name(source), stream);
    struct lines *lines = csv ? lines_open_saved(source, NULL) : lines_open(source);
    struct layout *layout = lines_layout(lines);
    layout->keep_blank = stream->keep_blank && !csv;
    layout->repair = stream->repair;
    layout->verbatim = csv;
    if (stream->kind == STREAM_DOCUMENTS && !csv)
        layout->invalid_remedy = ", or pass it through tokenize --invalid replace";
    return lines;
}

// The name that the user gave to a column, if any.
static const char *name_given(const struct stream *stream)
{
    uint64_t number;
    const char *field = stream->text_field ? stream->text_field : stream->gold_field;
    return field && !parse_count(span_of(field), &number) ? field : NULL;
}

static bool has_known_names(const struct stream *stream, struct span row)
{
    const char *given = name_given(stream);
    for (struct span rest = row, cell; given && span_split(&rest, '\t', &cell);)
        if (span_equal_nocase(column_name(cell), span_of(given)))
            return true;
    // No scored topic passes for a header, however many of the names are unusual.
    enum stream_kind kind = stream->scored ? STREAM_DOCUMENTS : stream->kind;
    return !stream->as_text && sniff_is_header(kind, row, '\t');
}

// Candidates and hits have a rank in each row.
static bool is_table_header(const struct stream *stream, struct span row)
{
    uint64_t rank;
    if (memmem(row.data, row.len, "\trank\tscore\t", strlen("\trank\tscore\t")))
        return true;
    for (struct span cell; stream->header && span_split(&row, '\t', &cell);)
        if (parse_count(cell, &rank))
            return false;
    return stream->header;
}

static struct span text_of(const struct stream *stream, const struct record *row)
{
    uint64_t number;
    bool is_numbered = stream->text_field && parse_count(span_of(stream->text_field), &number);
    return is_numbered ? record_field(row, number - 1) : row->text;
}

// Moves on from a title to the header below it, if there is one.
static void pass_titles(struct lines *lines, const struct stream *stream, struct peek *row)
{
    // A tool that answers each line can't wait, unless tabs pad the line as in a spreadsheet.
    if (!stream->whole && (row->record.fields == 1 || !span_find(row->record.labels, ' ')))
        return;
    struct peek next = {.bytes = row->bytes, .lines = row->lines};
    bool is_title = sniff_is_title(row->record.line);
    for (size_t i = 0; is_title && i < TITLES_MOST && lines_peek_filled(lines, &next); i++) {
        is_title = sniff_is_title(next.record.line);
        if (!is_title && has_known_names(stream, next.record.line)) {
            peek_release(row);
            *row = next;
            return;
        }
    }
    peek_release(&next);
}

// Topics are typed with commas too, so only a header shows that a line of them is CSV.
static bool is_csv_of_topics(const struct stream *stream, const struct record *row)
{
    if (stream->kind != STREAM_TOPICS || stream->as_text || row->fields > 1)
        return false;
    return names_are_numbered(row->line, ',') || names_are_numbered(row->line, ';') ||
           sniff_is_csv_header(STREAM_TOPICS, row->line);
}

// Leaves the peek at the first row of the table, and tells whether that is a header.
static bool find_csv_row(struct lines **lines, const struct stream *stream, struct peek *row)
{
    const char *given = name_given(stream);
    struct span name = given ? span_of(given) : SPAN("");
    struct csv_rules rules = {.kind = stream->kind, .names = &name, .name_count = given != NULL};
    rules.is_ragged = stream->kind == STREAM_TOPICS;
    rules.header = stream->header ? CSV_HEADER_UNLESS_RECORD : CSV_HEADER_IF_CLEAR;
    bool is_header;
    *lines = csv_stage(*lines, &rules, &is_header);
    peek_release(row);
    lines_peek_filled(*lines, row);
    return is_header;
}

static bool find_tsv_row(struct lines *lines, const struct stream *stream, struct peek *row)
{
    const struct record *first = &row->record;
    if (stream->kind == STREAM_TABLE)
        return is_table_header(stream, first->line);
    sniff_line_ends(first->at, first->labels);
    if (!has_known_names(stream, first->line))
        pass_titles(lines, stream, row);
    return has_known_names(stream, first->line) ||
           (stream->header && !sniff_is_record(first->line, text_of(stream, first)));
}

static void keep_names(struct table_form *form, struct span line, struct layout layout)
{
    struct chunk chunk = {.layout = layout, .kernels = text_kernels(), .at = form->row.record.at};
    chunk.at.line--;
    buf_add_field(&chunk.bytes, line, '\n');
    chunk_next(&chunk, &form->names);
    form->names_bytes = chunk.bytes;
}

static bool has_row_names(struct lines *lines, const struct record *header)
{
    struct peek next = {0};
    bool found = lines_peek_filled(lines, &next) && next.record.fields == header->fields + 1 &&
                 sniff_is_row_name(header->line, next.record.line, column_name(next.record.text));
    peek_release(&next);
    return found;
}

// From here on, the lines give the plan's columns.
static void follow_plan(struct table_form *form, struct lines *lines, bool is_header)
{
    const struct record *row = &form->row.record;
    struct column_plan *plan = &form->plan;
    struct layout *layout = lines_layout(lines);
    if (is_header) {
        struct layout names = {.order = plan->order.items, .order_len = plan->order.len};
        names.unquote = UNQUOTE_ALL;
        keep_names(form, row->line, names);
        layout->header = row->fields > 1 ? row->line : SPAN("");
        form->row_names = has_row_names(lines, row);
    }
    layout->fields = plan->width + form->row_names;
    bool moves = plan->order.len != layout->fields;
    for (size_t i = 0; i < plan->order.len; i++)
        moves |= (plan->order.items[i] += form->row_names) != i;
    layout->order = moves ? plan->order.items : NULL;
    layout->order_len = plan->order.len;
}

// The first line may be a book, so it is copied only once.
static void keep_first(struct table_form *form, struct lines *lines, bool is_header)
{
    struct peek next = {0};
    if (!is_header)
        buf_release(&form->row.copy.bytes);
    while (!form->first.fields && lines_peek_filled(lines, &next)) {
        next.copy.layout = *lines_layout(lines);
        next.copy.used = 0;
        next.copy.at.line--;
        if (!chunk_next(&next.copy, &form->first))
            form->first.fields = 0;
    }
    form->first_bytes = next.copy.bytes;
}

// The header of topics whose words were gathered from several cells: the labels keep their names.
static void name_gathered_topics(struct table_form *form, bool is_numbered)
{
    const struct record *header = &form->row.record;
    struct buf names = {0};
    bool in_columns = names_topics(header->line);
    for (size_t i = 0; i + 1 < form->first.fields; i++) {
        struct span name = column_name(record_field(header, i));
        buf_add_field(&names, in_columns || is_word_name(name) ? SPAN("topic") : name, '\t');
    }
    bool is_kept = !is_numbered && header->fields == form->first.fields;
    buf_add(&names, is_kept ? header->text : SPAN("words"));
    keep_names(form, buf_span(&names), (struct layout){0});
    buf_release(&names);
}

// Topics leave their stage as labels and words, whatever columns they came in.
static void read_topics(struct table_form *form, struct lines **lines, const struct stream *stream,
                        bool is_header)
{
    const struct record *row = &form->row.record;
    struct column_plan *plan = &form->plan;
    if (!stream->scored && !stream->as_text)
        sniff_weighted_words(row);

    // The words are in one known column, or under "Word 1", "Word 2", or only the rows can tell.
    bool is_numbered = is_header && !stream->text_field && names_are_numbered(row->line, '\t');
    if (!is_numbered) {
        column_plan_make(plan, stream, row, is_header);
        plan->text_is_picked |= stream->scored && row->fields > 1;
    }
    if (plan->text_is_picked) {
        follow_plan(form, *lines, is_header);
    } else {
        plan->order.len = 0;
        lines_layout(*lines)->unquote = 0;
    }

    // A scorer has put its topics' words in order already.
    if (!(stream->scored && plan->text_is_picked))
        *lines = topic_stage(*lines, plan, is_numbered ? row : NULL);
    keep_first(form, *lines, is_header);
    if (is_header && !plan->text_is_picked)
        name_gathered_topics(form, is_numbered);
}

static void read_table(struct table_form *form, struct lines **lines, struct stream stream)
{
    struct peek *row = &form->row;
    const struct record *first = &row->record;
    bool csv = is_csv(lines_name(*lines), &stream) || is_csv_of_topics(&stream, first);
    if (span_starts_with(first->line, SPAN("lexpipe-index")) && stream.kind == STREAM_TERMINOLOGY) {
        if (first->fields == 1 && first->line.len > strlen("lexpipe-index"))
            fail_at(first->at, "the index has been saved as CSV; build it again");
        stream.kind = STREAM_TABLE;
    }
    if (!csv && stream.is_table && stream.is_table(first))
        stream.kind = STREAM_TABLE;
    if (!csv && !stream.as_text)
        sniff_format(stream.kind, first);

    // The header, if there is one, and the titles above it.
    bool is_header = csv ? find_csv_row(lines, &stream, row) : find_tsv_row(*lines, &stream, row);
    if (!first->fields)
        return;
    if (is_header)
        lines_skip(*lines, row);
    // A document's quotes are text: offsets count them.
    if (!csv && stream.kind > STREAM_TABLE)
        lines_layout(*lines)->unquote =
            stream.kind == STREAM_DOCUMENTS ? UNQUOTE_LABELS : UNQUOTE_ALL;

    // The columns.
    if (stream.kind == STREAM_TOPICS) {
        read_topics(form, lines, &stream, is_header);
        return;
    }
    column_plan_make(&form->plan, &stream, first, is_header);
    follow_plan(form, *lines, is_header);
    if (form->plan.has_synonyms) {
        *lines = name_list_stage(*lines, &form->plan);
        form->names.fields = 0;
    }
    keep_first(form, *lines, is_header);
}

struct table_form *table_form_read(struct lines **lines, const struct stream *stream)
{
    struct table_form *form = NEW(struct table_form);
    if (!lines_peek_filled(*lines, &form->row)) {
        table_form_free(form);
        return NULL;
    }
    if (stream->kind == STREAM_LINES)
        keep_first(form, *lines, false);
    else
        read_table(form, lines, *stream);
    if (stream->kind != STREAM_LINES && !lines_layout(*lines)->fields)
        lines_layout(*lines)->fields = form->first.fields;
    return form;
}

void table_form_free(struct table_form *form)
{
    buf_release(&form->names_bytes);
    buf_release(&form->first_bytes);
    peek_release(&form->row);
    free(form->plan.order.items);
    free(form);
}

void table_form_check_alike(const struct table_form *form, const struct table_form *first)
{
    const struct record *record = &form->first;
    if (record->fields && record->fields != first->first.fields)
        fail_at(record->at, "%zu field%s where the records of %s have %zu", record->fields,
                record->fields == 1 ? "" : "s", first->first.at.file, first->first.fields);
    size_t position = 0;
    for (struct span rest = form->names.labels, name; span_split(&rest, '\t', &name); position++) {
        for (struct span others = first->names.labels, same;
             name.len && span_split(&others, '\t', &same);)
            if (span_equal_nocase(name, same) &&
                !span_equal_nocase(name, record_field(&first->names, position)))
                fail_at(form->names.at,
                        "the header differs from that of %s: %s is in another place",
                        first->names.at.file, quoted(name).text);
    }
}

size_t table_form_field(const struct table_form *form, const char *option, const char *field)
{
    const struct column_plan *plan = &form->plan;
    uint64_t number;
    if (plan->order.len && parse_count(span_of(field), &number)) {
        size_t column = column_position(&form->row.record, false, option, field) + form->row_names;
        for (size_t i = 0; i < plan->order.len; i++)
            if (plan->order.items[i] == column)
                return i;
        fail_at(form->row.record.at, "%s %s: that column is left out", option, field);
    }
    bool has_names = form->names.fields;
    return column_position(has_names ? &form->names : &form->first, has_names, option, field);
}
