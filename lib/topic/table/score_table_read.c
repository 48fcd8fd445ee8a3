#include "topic/table/score_table_read.h"

#include <math.h>

#include "base/number.h"
#include "input/topic_words.h"
#include "topic/table/file_names.h"
#include "topic/table/score_legend.h"

static const char label_names[] = "model|topic|topic_id|topic id|id|label|name|k|run|seed|fold|"
                                  "alpha|weight|size|count";
static const char missing_marks[] = "|na|nan|n/a|#n/a|null|none";

typedef ARRAY(struct place) place_array;

static void add_named_columns(struct sheet *sheet, struct span names, char separator)
{
    for (struct span name; span_split(&names, separator, &name);)
        sheet_add_column(sheet, span_trim(name), COLUMN_LABEL);
}

static void add_columns(struct sheet *sheet, const struct reader *reader,
                        const struct table_input *input)
{
    const char *names = input->names;
    const struct record *first = reader_first(reader), *header = reader_names(reader);
    if (!names) {
        if (!header && !input->stream.header)
            fail_usage("the scores need names: give -H if they have a header, else --names");
        if (!header || parse_real(record_field(header, header->fields - 2), &(double){0}))
            fail_at((header ? header : first)->at,
                    "this line is a topic, not a header; give --names in place of -H");
        add_named_columns(sheet, header->line, '\t');
        return;
    }
    size_t named = 1;
    for (const char *at = names; *at; at++)
        named += *at == ',';
    if (named > first->fields)
        fail_at(first->at, "--names has %zu names for %zu fields", named, first->fields);
    for (size_t i = 0; i + named + 1 < first->fields; i++)
        sheet_add_column(sheet, header ? record_field(header, i) : SPAN(""), COLUMN_LABEL);
    add_named_columns(sheet, span_of(names), ',');
    if (named < first->fields)
        sheet_add_column(sheet, SPAN("words"), COLUMN_LABEL);
}

static bool parse_score(struct span text, const char *na, double *score)
{
    *score = NAN;
    text = span_trim(text);
    return span_is(text, na) || span_choice(text, missing_marks) >= 0 || parse_real(text, score);
}

// A column with an unknown name is a score if most of it is, unless it numbers topics or runs:
// it holds whole numbers, and is the first or stands before the topic's id.
static bool holds_scores(const struct column *column, bool is_early, const char *na)
{
    if (legend_of(column->name)->meaning)
        return true;
    if (!*column->name || span_choice(span_of(column->name), label_names) >= 0)
        return false;
    size_t rows = column->ends.len, valid = 0, empty = 0, whole = 0;
    for (size_t row = 0; row < rows; row++) {
        double score;
        struct span text = span_trim(column_text(column, row));
        bool is_valid = parse_score(text, na, &score);
        empty += !text.len;
        valid += is_valid;
        whole += is_valid && isfinite(score) && score == floor(score);
    }
    if (is_early)
        return valid == rows && whole + empty < rows;
    return valid > empty && 2 * (valid - empty) >= rows - empty;
}

static void parse_scores(struct column *column, const place_array *places, const char *na)
{
    column->kind = COLUMN_SCORE;
    for (size_t row = 0; row < places->len; row++) {
        double score;
        struct span text = column_text(column, row);
        if (!parse_score(text, na, &score))
            fail_at(places->items[row], "the %s score is %s, not a number%s", column->name,
                    quoted(text).text, span_find(text, ',') ? " with a decimal point" : "");
        ARRAY_PUSH(column->values, score);
    }
}

// A spreadsheet's row of totals would be averaged in. A sum over no words is 0.
static void refuse_totals(const struct column *scores, const struct column *words,
                          const place_array *places)
{
    for (size_t row = 0; row < places->len && legend_of(scores->name)->meaning; row++)
        if (isnormal(scores->values.items[row]) && !span_trim(column_text(words, row)).len)
            fail_at(places->items[row],
                    "this row has a score but no words; if it is a total, remove it");
}

static void find_scores(struct score_table *table, const place_array *places, struct place first,
                        const char *na)
{
    struct column **columns = table->topics.columns.items;
    size_t last = table->topics.columns.len - 1, found = 0;
    columns[last]->kind = COLUMN_WORDS;
    const struct column *ids = sheet_find_any(&table->topics, COLUMN_LABEL, TOPIC_ID_NAMES);
    for (size_t i = 0; i < last; i++) {
        ids = columns[i] == ids ? NULL : ids;
        if (!names_model(table, columns[i]) && holds_scores(columns[i], i == 0 || ids, na)) {
            parse_scores(columns[i], places, na);
            refuse_totals(columns[i], columns[last], places);
            found++;
        }
    }
    const struct column *words = sheet_find_column(&table->topics, SPAN("words"));
    if (words && words != columns[last])
        fail_at(first, "the words must come last; move them there with --text and their number");
    if (legend_of(columns[last]->name)->meaning)
        fail_at(first, "the last field must be the words, but it is named %s", columns[last]->name);
    if (!found)
        fail_at(first, "no field holds scores; umass, pmi, loglik and title-match add "
                       "them, and topic-report does all from a corpus");
}

// Several files with no model column are a model each.
static void add_file_column(struct score_table *table, const struct stream *stream)
{
    struct strtab names = {0};
    name_models_after_files(stream->paths, stream->path_count, &names);
    struct column *column = sheet_add_column(&table->topics, SPAN("model"), COLUMN_LABEL);
    for (size_t row = 0; row < table->topics.rows; row++)
        column_add_text(column, strtab_key(&names, table->file_of_topic.items[row]));
    sheet_move_last(&table->topics, 0);
    strtab_release(&names);
}

static void find_files(struct score_table *table, const struct stream *stream,
                       const place_array *places)
{
    uint32_t file = 0;
    for (size_t row = 0; row < places->len; row++) {
        struct place at = places->items[row];
        if (row &&
            (at.file != places->items[row - 1].file || at.line <= places->items[row - 1].line))
            file++;
        if (strcmp(stream->paths[file], "-") != 0 && strcmp(stream->paths[file], at.file) != 0)
            fail_at((struct place){stream->paths[file], 0}, "there are no topics");
        ARRAY_PUSH(table->file_of_topic, file);
    }
    if (file + 1 < stream->path_count)
        fail_at((struct place){stream->paths[file + 1], 0}, "there are no topics");
}

// By name, or by number in the file.
static void choose_model_labels(struct score_table *table, const struct reader *reader,
                                const char *by)
{
    const struct sheet *sheet = &table->topics;
    for (struct span rest = span_of(by), name; span_split(&rest, ',', &name);) {
        char *field = alloc_string(span_trim(name));
        const struct column *column = sheet_find_column(sheet, span_of(field));
        if (!column)
            column = sheet->columns.items[reader_field(reader, "--by", field)];
        if (column == sheet_last_column(sheet))
            fail_usage("--by takes a label, not the words");
        if (!names_model(table, column))
            ARRAY_PUSH(table->model_labels, column);
        free(field);
    }
}

// No scorer writes entries split by commas, but a table that a user made may have them.
static void add_words(struct column *words, struct span text, struct place at)
{
    struct buf listed = {0};
    if (span_find(text, ',') && topic_has_entries(text))
        topic_add_words(&listed, text, true, at);
    column_add_text(words, listed.len ? buf_span(&listed) : text);
    buf_release(&listed);
}

void score_table_read(struct score_table *table, const struct table_input *input)
{
    struct sheet *sheet = &table->topics;
    struct reader *reader = reader_open(input->stream);
    if (!reader_first(reader))
        fail_at((struct place){reader_name(reader), 0}, "there are no topics");
    add_columns(sheet, reader, input);
    if (input->by)
        choose_model_labels(table, reader, input->by);
    place_array places = {0};
    for (struct record record; reader_next(reader, &record); sheet->rows++) {
        ARRAY_PUSH(places, record.at);
        struct column **column = sheet->columns.items;
        for (struct span rest = record.line, field; span_split(&rest, '\t', &field); column++)
            if (rest.data)
                column_add_text(*column, field);
            else
                add_words(*column, field, record.at);
    }
    find_scores(table, &places, reader_first(reader)->at, input->na);
    if (input->stream.path_count > 1) {
        find_files(table, &input->stream, &places);
        if (!input->by && !sheet_find_column(sheet, SPAN("model")))
            add_file_column(table, &input->stream);
    }
    free(places.items);
    reader_close(reader);
}
