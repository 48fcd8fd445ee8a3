#include "io/sniff_table.h"

#include "base/number.h"
#include "io/sniff_header.h"

enum {
    LABEL_BYTES_MOST = 60,
    TITLE_LINES_MOST = 5,
    CSV_LINES_LEAST = 3,
    ID_DIGITS_LEAST = 4, // more than in the name of a gene
    VECTOR_NUMBERS_LEAST = 3
};

// How many lines show each sign.
struct signs {
    size_t lines, spaced;
    size_t commas, semicolons, bars;
    struct span first_cell;
    bool first_cells_differ; // unlike those of "46,XY" and "46,XX"
    size_t quoted, empty_text, spaced_label;
    size_t numbered, word_fields; // of topics
    uint64_t first_number;
    size_t spaced_id, vectors; // of names and mentions
};

// A short ASCII label, then the separator with no space after it, unlike prose or "1,000".
static bool starts_with_cell(const struct stream *stream, struct span line, char separator)
{
    struct span label;
    span_split(&line, separator, &label);
    if (!line.len || !label.len || label.len > LABEL_BYTES_MOST || line.data[0] == ' ' ||
        span_code_points(label) < label.len)
        return false;
    // A topic's words may be split by commas, but then not by spaces alone.
    if (stream->kind == STREAM_TOPICS)
        return line.data[0] == '"' || (!span_find(line, separator) && span_find(line, ' '));
    return separator == '|' || !is_ascii_digit(label.data[label.len - 1]) ||
           !is_ascii_digit(line.data[0]);
}

// The number of a topic that was printed with no tab: "3,", "3 " or "Topic #3:".
static bool parse_topic_number(struct span line, uint64_t *number)
{
    struct span word = SPAN("topic");
    if (line.len > word.len && span_equal_nocase((struct span){line.data, word.len}, word))
        line = span_skip(line, word.len);
    while (line.len && strchr(" #_", line.data[0]))
        line = span_skip(line, 1);
    size_t digits = span_leading_digits(line);
    return digits < line.len && strchr(" ,;:.)", line.data[digits]) &&
           parse_count((struct span){line.data, digits}, number);
}

// It ends in three fields of one word each, which is not a score, after one field or more.
static bool has_word_fields(struct span line)
{
    for (int i = 0; i < 3; i++) {
        double score;
        struct span field = span_trim(span_cut_last(&line, '\t'));
        if (!line.len || !field.len || span_find(field, ' ') || span_find(field, ',') ||
            span_is(field, "NA") || parse_real(field, &score))
            return false;
    }
    return true;
}

static void add_topic_signs(struct signs *signs, struct span line)
{
    uint64_t number;
    signs->word_fields += has_word_fields(line);
    if (span_find(line, '\t') || !parse_topic_number(line, &number))
        return;
    if (!signs->lines)
        signs->first_number = number;
    signs->numbered += signs->first_number <= 1 && number == signs->first_number + signs->lines;
}

static void refuse_misread_topics(const struct signs *signs, struct place whole)
{
    if (signs->numbered == signs->lines)
        fail_at(whole, "the topics' numbers would count as words; put a tab after each number");
    // Some words are numbers, or look like them.
    if (2 * signs->word_fields > signs->lines)
        fail_at(whole, "each word has a field of its own, so all but the last would be labels; "
                       "join a topic's words with spaces");
}

// As in "D006073 gout", but not in "1600 Main Street".
static bool starts_with_id(struct span line)
{
    struct span word = {0};
    uint64_t number;
    span_split(&line, ' ', &word);
    return line.len && word.len > ID_DIGITS_LEAST && !is_ascii_digit(word.data[0]) &&
           parse_count(span_skip(word, word.len - ID_DIGITS_LEAST), &number);
}

// A word, and then nothing but numbers, some with a fraction.
static bool is_word_vector(struct span line)
{
    struct span word;
    double number;
    size_t numbers = 0;
    span_split(&line, ' ', &word);
    if (!span_find(line, '.'))
        return false;
    for (; span_next_word(&line, ' ', &word); numbers++)
        if (!parse_real(word, &number))
            return false;
    return numbers >= VECTOR_NUMBERS_LEAST;
}

static void add_name_signs(struct signs *signs, struct span line)
{
    struct span cell = {line.data, 0};
    while (cell.len < line.len && !strchr(",;|", line.data[cell.len]))
        cell.len++;
    if (!signs->first_cell.data)
        signs->first_cell = cell;
    signs->first_cells_differ |= !span_equal(cell, signs->first_cell);
    signs->spaced_id += starts_with_id(span_trim(line));
    signs->vectors += is_word_vector(span_trim(line));
}

static void judge_names(const struct signs *signs, struct place whole)
{
    if (signs->lines >= CSV_LINES_LEAST && 2 * signs->vectors > signs->lines)
        fail_at(whole,
                "this looks like word vectors, which go after -v; are the arguments swapped?");
    if (signs->lines >= CSV_LINES_LEAST && signs->spaced_id == signs->lines)
        note_at(whole, "each line's first word counts as text; if it is an id, put a tab after it");
}

static bool holds_names(const struct stream *stream)
{
    return stream->kind == STREAM_TERMINOLOGY || stream->kind == STREAM_MENTIONS;
}

static void add_signs(struct signs *signs, const struct stream *stream, struct span line)
{
    if (stream->kind == STREAM_TOPICS)
        add_topic_signs(signs, line);
    signs->lines++;
    signs->spaced += span_find(line, ' ') != NULL;
    if (!span_find(line, '\t')) {
        signs->commas += starts_with_cell(stream, line, ',');
        signs->semicolons += starts_with_cell(stream, line, ';');
        signs->bars += starts_with_cell(stream, line, '|');
        if (holds_names(stream))
            add_name_signs(signs, line);
        return;
    }
    struct span text = span_trim(span_cut_last(&line, '\t'));
    signs->quoted += text.len > 2 && text.data[0] == '"' && text.data[text.len - 1] == '"';
    signs->empty_text += !text.len;
    signs->spaced_label += span_find(span_cut_last(&line, '\t'), ' ') != NULL;
}

void sniff_table(const struct stream *stream, struct span header, struct place before,
                 struct span lines)
{
    struct signs signs = {0};
    size_t title_lines = sniff_is_header(header) ? 0 : TITLE_LINES_MOST;
    struct place at = before, whole = {before.file, 0};
    for (struct span line; span_split(&lines, '\n', &line);) {
        at.line++;
        if (line_is_blank(line))
            continue;
        if (signs.lines < title_lines && sniff_is_header(line))
            fail_at(at, "this line looks like a header; remove the lines above it");
        add_signs(&signs, stream, line);
    }
    bool may_be_names = holds_names(stream) && !signs.first_cells_differ;
    size_t rows = MAX(may_be_names ? 0 : signs.commas, signs.semicolons);
    if (signs.lines >= CSV_LINES_LEAST && MAX(rows, signs.bars) == signs.lines &&
        (signs.spaced || stream->kind != STREAM_DOCUMENTS))
        fail_at(whole,
                "this looks like CSV, but a stream's fields are split by tabs; convert it with "
                "to-tsv csv, or if it is text, give each line a label with cat -n");
    if (signs.lines < 2 || stream->text_field)
        return;
    refuse_misread_topics(&signs, whole);
    judge_names(&signs, whole);
    // Quotes make no token, so they do a document no harm.
    if (signs.quoted == signs.lines && stream->kind != STREAM_DOCUMENTS)
        fail_at(whole,
                "every text is in quotes, but a stream has no quoting; convert it with to-tsv csv");
    if (signs.empty_text == signs.lines && signs.spaced_label)
        fail_at(whole,
                "the lines end in a tab, so their text is empty; remove it, or name the text's "
                "field with --text");
}
