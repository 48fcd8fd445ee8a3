// What gensim's print_topics gives, however it was printed: as a list, by pprint, in a loop or in
// the log. A topic is a sum such as 0.016*"car" + 0.014*"power"; other text only holds its number.
#include "base/strtab.h"
#include "import/job.h"
#include "io/python_string.h"
#include "import/rows.h"
#include "import/text_file.h"
#include "io/output.h"

struct printout {
    struct place at;
    struct span rest;
    uint64_t topics;
    struct strtab labels;
    bool repeat_noted;
    struct buf label, sum;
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

static void write_label(struct printout *in, struct span before)
{
    struct span label = find_label(before);
    in->label.len = 0;
    if (label.len)
        buf_add(&in->label, label);
    else
        buf_add_count(&in->label, in->topics);
    in->topics++;
    label = buf_span(&in->label);
    if (!strtab_add_new(&in->labels, label) && !in->repeat_noted) {
        note_at(in->at, "topic %s comes again, as in a log of several passes; all are kept",
                quoted(label).text);
        in->repeat_noted = true;
    }
    row_add_value(output_buf(), label, '\t');
}

// HDP's words have no quotes.
static void write_words(struct span sum, struct place at)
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
        row_add_word(output_buf(),
                     span_between(word.data, end ? end : span_end(word) - has_quotes));
    }
    buf_add_char(output_buf(), '\n');
    output_rows_done();
}

static bool read_topic(struct printout *in)
{
    const char *start = find_sum(in->rest);
    if (!start)
        return false;
    struct span before = span_between(in->rest.data, start);
    bool is_literal = before.len && strchr("'\"", start[-1]);
    advance(in, start - is_literal);
    write_label(in, before);
    struct span after = in->rest, line = {0};
    in->sum.len = 0;
    if (!is_literal) {
        span_split(&after, '\n', &line);
        buf_add(&in->sum, line);
    } else if (!python_string_read(&after, &in->sum)) {
        fail_at(in->at, "the topic's string is cut short, or has a bad escape");
    }
    write_words(buf_span(&in->sum), in->at);
    advance(in, after.data);
    return true;
}

static void convert_file(const char *path, const char *encoding)
{
    struct buf text = {0};
    struct printout in = {.at = {text_file_read_all(path, encoding, '\n', &text), 1}};
    in.rest = buf_span(&text);
    bool is_list = span_starts_with(span_trim(in.rest), SPAN("[("));
    while (read_topic(&in))
        continue;
    if (!in.topics)
        fail_at((struct place){in.at.file, 0},
                "no topic such as 0.016*\"car\" + 0.014*\"power\", which print_topics gives");
    if (is_list && !span_find(in.rest, ']'))
        fail_at(in.at, "the list of topics is cut short");
    strtab_release(&in.labels);
    buf_release(&in.label);
    buf_release(&in.sum);
    buf_release(&text);
}

void import_gensim_topics(const struct import_job *job)
{
    row_write_header(job, "topic\twords");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job->encoding);
}
