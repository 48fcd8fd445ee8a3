// The topics.json of a saved BERTopic model, or its get_topics() dumped as JSON. Most of the former
// is the topic of each document, which is passed over.
#include "import/job.h"
#include "import/json_scan.h"
#include "import/rows.h"
#include "input/topic_words.h"
#include "io/output.h"

struct topic_row {
    int64_t number;
    struct buf row;
};

struct bertopic_rows {
    struct topic_row *items;
    size_t len, capacity;
};

// An entry is a word, or a list that starts with one.
static bool read_entry(struct json_scan *scan, struct buf *word)
{
    if (!json_enter(scan, '['))
        return json_add_text(scan, word);
    bool has_word = json_next_item(scan) && json_add_text(scan, word);
    while (has_word && json_next_item(scan))
        json_skip(scan);
    return has_word;
}

// False, with the value not taken, unless the member is a topic's number and a list.
static bool read_topic(struct json_scan *scan, struct span key, struct bertopic_rows *topics)
{
    uint64_t number = 0;
    bool is_outlier = span_is(key, "-1");
    if ((!is_outlier && !parse_count(key, &number)) || !json_enter(scan, '['))
        return false;
    struct topic_row topic = {.number = is_outlier ? -1 : (int64_t)MIN(number, INT64_MAX)};
    field_add_plain(&topic.row, key, '\t');
    struct buf word = {0};
    for (; json_next_item(scan); word.len = 0) {
        if (!read_entry(scan, &word))
            fail_at(scan->at, "topic %jd is not a list of [word, weight] pairs",
                    (intmax_t)topic.number);
        topic_add_word(&topic.row, buf_span(&word));
    }
    buf_release(&word);
    ARRAY_PUSH(*topics, topic);
    return true;
}

static _Noreturn void fail_no_topics(const struct json_scan *scan)
{
    fail_at((struct place){scan->at.file, 0},
            "no topic_representations with a list for each topic's number; "
            "is this BERTopic's topics.json?");
}

static void read_topics(struct json_scan *scan, struct bertopic_rows *topics)
{
    if (!json_enter(scan, '{')) {
        json_skip(scan);
        fail_no_topics(scan);
    }
    for (struct span key; json_next_member(scan, &key);) {
        if (span_is(key, "topic_representations") && json_enter(scan, '{')) {
            while (json_next_member(scan, &key))
                if (!read_topic(scan, key, topics))
                    fail_no_topics(scan);
        } else if (!read_topic(scan, key, topics)) {
            json_skip(scan);
        }
    }
    if (!topics->len)
        fail_no_topics(scan);
    if (!json_at_end(scan)) {
        json_skip(scan);
        fail_at(scan->at, "more follows the model's JSON; give each model as a file of its own");
    }
}

static int compare_numbers(const void *first, const void *second)
{
    const struct topic_row *a = first, *b = second;
    return (a->number > b->number) - (a->number < b->number);
}

static void convert_file(const char *path, const struct import_job *job)
{
    struct source *source = source_open(path);
    if (job->encoding)
        source_decode(source, job->encoding);
    else if (source_is_utf16(source))
        fail_at((struct place){source_name(source), 0}, "this is UTF-16; give --encoding UTF-16");
    struct json_scan scan = json_scan_adopt(source);
    struct bertopic_rows topics = {0};
    read_topics(&scan, &topics);
    // The keys of a JSON object may come in any order.
    qsort(topics.items, topics.len, sizeof *topics.items, compare_numbers);
    for (struct topic_row *topic = topics.items; topic < topics.items + topics.len; topic++) {
        if (topic > topics.items && topic->number == topic[-1].number)
            fail_at((struct place){scan.at.file, 0}, "topic %jd comes twice",
                    (intmax_t)topic->number);
        if (topic->number >= 0 || job->outliers)
            buf_add_field(output_buf(), buf_span(&topic->row), '\n');
        output_rows_done();
        buf_release(&topic->row);
    }
    free(topics.items);
    json_scan_close(&scan);
}

void import_bertopic(const struct import_job *job)
{
    row_write_header(job, "topic\twords");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job);
}
