// The topics.json of a saved BERTopic model, or its get_topics() dumped as JSON.
#include "import/job.h"
#include "import/json.h"
#include "import/rows.h"
#include "import/text_file.h"
#include "io/output.h"

struct entry {
    struct span label;
    uint64_t place; // its number; -1 ties with 0, and its label sorts first
    struct node *words;
};

static void write_topic(struct span label, const struct node *entries, struct place at)
{
    struct buf word = {0}, *out = output_buf();
    row_add_value(out, label, '\t');
    const struct node *entry;
    for (size_t i = 0; (entry = node_item(entries, i)); i++) {
        word.len = 0;
        if (!node_add_text(&word, node_is_array(entry) ? node_item(entry, 0) : entry))
            fail_at(at, "topic %s is not a list of [word, weight] pairs", quoted(label).text);
        row_add_word(out, buf_span(&word));
    }
    buf_add_char(out, '\n');
    output_rows_done();
    buf_release(&word);
}

static int compare_numbers(const void *first, const void *second)
{
    const struct entry *a = first, *b = second;
    return a->place != b->place ? (a->place < b->place ? -1 : 1) : span_compare(a->label, b->label);
}

// The keys of a JSON object may come in any order, so topics are sorted by number.
static void write_topics(struct node *topics, bool outliers, struct place at)
{
    ARRAY(struct entry) entries = {0};
    struct entry entry;
    bool is_topics = false;
    for (void *cursor = NULL; node_next_member(topics, &cursor, &entry.label, &entry.words);) {
        bool is_outlier = span_is(entry.label, "-1");
        entry.place = 0;
        is_topics =
            node_is_array(entry.words) && (is_outlier || parse_count(entry.label, &entry.place));
        if (!is_topics)
            break;
        if (!is_outlier || outliers)
            ARRAY_PUSH(entries, entry);
    }
    if (!is_topics)
        fail_at(at, "no topic_representations with a list for each topic's number; "
                    "is this BERTopic's topics.json?");
    if (entries.len)
        qsort(entries.items, entries.len, sizeof entry, compare_numbers);
    for (size_t i = 0; i < entries.len; i++)
        write_topic(entries.items[i].label, entries.items[i].words, at);
    free(entries.items);
}

static void convert_file(const char *path, const struct import_job *job)
{
    struct buf text = {0};
    const char *name = text_file_read_all(path, job->encoding, '\n', &text);
    struct node *root = node_parse(buf_span(&text), (struct place){name, 1});
    struct node *topics = node_member(root, SPAN("topic_representations"));
    write_topics(topics ? topics : root, job->outliers, (struct place){name, 0});
    node_free(root);
    buf_release(&text);
}

void import_bertopic(const struct import_job *job)
{
    row_write_header(job, "topic\twords");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job);
}
