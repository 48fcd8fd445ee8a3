// What gensim's print_topics gives, however it was printed: as a list, by pprint, in a loop or in
// the log. A topic is a sum such as 0.016*"car" + 0.014*"power"; other text only holds its number.
#include "base/strtab.h"
#include "import/job.h"
#include "import/rows.h"
#include "input/python_string.h"
#include "input/topic_words.h"
#include "io/output.h"

struct printout {
    struct place at;
    struct span rest; // of the lines in hand
    uint64_t topics;
    struct buf label; // the next topic's number, if the text has given one
    bool is_logged;   // and that text is a line of the log
    bool list_is_open;
    struct buf sum;
    // The log prints topics again after each pass, so its rows wait until the model is done.
    struct strtab logged_labels;
    ARRAY(struct buf) logged_rows;
};

static void advance(struct printout *in, const char *to)
{
    for (const char *at = in->rest.data; at < to; at++)
        in->at.line += *at == '\n';
    in->rest = span_between(to, span_end(in->rest));
}

// Where the next sum starts, or NULL. A model that diverged has nan for its weights.
static const char *find_sum(struct span text)
{
    for (const char *star; (star = span_find(text, '*'));
         text = span_between(star + 1, span_end(text))) {
        const char *start = star;
        while (start > text.data && strchr("0123456789.-", start[-1]))
            start--;
        double weight;
        struct span number = span_between(start, star);
        if (span_find(number, '.') && parse_real(number, &weight))
            return start;
        if (span_ends_with(span_between(text.data, star), SPAN("nan")))
            return star - 3;
    }
    return NULL;
}

static bool introduces_number(struct span before)
{
    while (before.len && strchr(" \t#:=", before.data[before.len - 1]))
        before.len--;
    return !before.len || strchr("([\n", before.data[before.len - 1]) ||
           (before.len >= 5 && span_equal_nocase(span_skip(before, before.len - 5), SPAN("topic")));
}

// The last whole number before the sum that follows a bracket or "topic", or starts a line.
static struct span find_label(struct span text)
{
    struct span label = {0};
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        for (end = at; end < text.len && is_ascii_digit(text.data[end]);)
            end++;
        bool is_whole = end + 1 >= text.len || !strchr(".-", text.data[end]) ||
                        !is_ascii_digit(text.data[end + 1]);
        if (end > at && is_whole && introduces_number((struct span){text.data, at}))
            label = (struct span){text.data + at, end - at};
    }
    return label;
}

static bool contains(struct span text, const char *words)
{
    return memmem(text.data, text.len, words, strlen(words));
}

static void write_logged_rows(struct printout *in)
{
    for (size_t i = 0; i < in->logged_rows.len; i++) {
        buf_add(output_buf(), buf_span(&in->logged_rows.items[i]));
        output_rows_done();
        buf_release(&in->logged_rows.items[i]);
    }
    in->logged_rows.len = 0;
    strtab_clear(&in->logged_labels);
}

// Reads text that holds no sum.
static void read_other_text(struct printout *in, struct span text)
{
    struct span label = find_label(text);
    if (label.len) {
        in->label.len = 0;
        buf_add(&in->label, label);
        in->is_logged = contains(text, "topic #") || contains(text, "INFO");
    }
    in->list_is_open &= !span_find(text, ']');
    // Logged once, when a model is made.
    if (contains(text, "version on this node"))
        write_logged_rows(in);
}

// Starts a topic's row with its label, in place of any earlier printing in the log.
static struct buf *start_row(struct printout *in)
{
    if (!in->label.len)
        buf_add_count(&in->label, in->topics);
    struct buf *row = output_buf();
    if (in->is_logged) {
        uint32_t topic = strtab_add(&in->logged_labels, buf_span(&in->label));
        if (topic == in->logged_rows.len)
            ARRAY_PUSH(in->logged_rows, (struct buf){0});
        row = &in->logged_rows.items[topic];
        row->len = 0;
    } else {
        write_logged_rows(in);
    }
    field_add_plain(row, buf_span(&in->label), '\t');
    in->topics++;
    in->label.len = 0;
    in->is_logged = false;
    return row;
}

// HDP's words have no quotes.
static void add_words(struct buf *row, struct span sum, struct place at)
{
    for (sum = span_trim(sum); sum.data;) {
        struct span number;
        double weight;
        span_split(&sum, '*', &number);
        if (!sum.len || !parse_real(span_trim(number), &weight))
            fail_at(at, "%s is not a weight and a word, as in 0.016*\"car\"", quoted(number).text);
        bool has_quotes = sum.data[0] == '"';
        struct span joint = has_quotes ? SPAN("\" + ") : SPAN(" + ");
        struct span word = span_skip(sum, has_quotes);
        const char *end = memmem(word.data, word.len, joint.data, joint.len);
        if (!end &&
            (has_quotes ? !span_ends_with(word, SPAN("\"")) : span_ends_with(word, SPAN(" +"))))
            fail_at(at, "the topic is cut short, or other text follows it, at %s",
                    quoted(sum).text);
        sum = end ? span_between(end + joint.len, span_end(word)) : (struct span){0};
        topic_add_word(row, span_between(word.data, end ? end : span_end(word) - has_quotes));
    }
    buf_add_char(row, '\n');
}

static bool read_topic(struct printout *in)
{
    const char *start = find_sum(in->rest);
    if (!start)
        return false;
    struct span before = span_between(in->rest.data, start);
    bool is_literal = before.len && strchr("'\"", start[-1]);
    advance(in, start - is_literal);
    read_other_text(in, before);
    struct span after = in->rest, line = {0};
    in->sum.len = 0;
    if (!is_literal) {
        span_split(&after, '\n', &line);
        buf_add(&in->sum, line);
    } else if (!python_string_read(&after, &in->sum)) {
        fail_at(in->at, "the topic's string is cut short, or has a bad escape");
    }
    add_words(start_row(in), buf_span(&in->sum), in->at);
    output_rows_done();
    advance(in, after.data);
    return true;
}

// Reads the lines in hand, and empties them.
static void read_lines(struct printout *in, struct buf *lines)
{
    in->rest = buf_span(lines);
    in->list_is_open |= !in->topics && span_starts_with(span_trim(in->rest), SPAN("[("));
    while (read_topic(in))
        continue;
    read_other_text(in, in->rest);
    lines->len = 0;
}

static void convert_file(const char *path, const char *encoding)
{
    struct lines *file = lines_open_saved(source_open(path), encoding);
    struct printout in = {.at = {lines_name(file), 0}};
    struct buf lines = {0};
    for (struct record record; lines_next(file, &record);) {
        if (!record.fields)
            continue;
        if (!lines.len)
            in.at = record.at;
        if (lines.len + record.line.len > LINE_BYTES_MOST)
            fail_at(record.at, "the topic is longer than the limit of 1 GiB");
        buf_add_field(&lines, record.line, '\n');
        // pprint splits a long string after a space, and the topic goes on in the next line.
        struct span line = span_trim(record.line);
        if (!span_ends_with(line, SPAN(" '")) && !span_ends_with(line, SPAN(" \"")))
            read_lines(&in, &lines);
    }
    read_lines(&in, &lines);
    write_logged_rows(&in);
    if (!in.topics)
        fail_at((struct place){in.at.file, 0},
                "no topic such as 0.016*\"car\" + 0.014*\"power\", which print_topics gives");
    if (in.list_is_open)
        fail_at(in.at, "the list of topics is cut short");
    lines_close(file);
    strtab_release(&in.logged_labels);
    free(in.logged_rows.items);
    buf_release(&in.label);
    buf_release(&in.sum);
    buf_release(&lines);
}

void import_gensim_topics(const struct import_job *job)
{
    row_write_header(job, "topic\twords");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job->encoding);
}
