// The topics.json of a saved BERTopic model, or its get_topics() dumped as JSON.
#include "import/formats.h"
#include "import/json.h"
#include "import/rows.h"
#include "io/output.h"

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

static void convert_file(const char *path, bool outliers)
{
    struct buf text = {0};
    struct place at = {read_whole_text(path, &text), 0};
    struct node *root = node_parse(buf_span(&text), (struct place){at.file, 1}), *entries;
    struct node *topics = node_member(root, SPAN("topic_representations"));
    topics = topics ? topics : root;
    struct span label;
    bool is_topics = false;
    for (void *cursor = NULL; node_next_member(topics, &cursor, &label, &entries);) {
        uint64_t number;
        bool is_outlier = span_is(label, "-1");
        is_topics = node_is_array(entries) && (is_outlier || parse_count(label, &number));
        if (!is_topics)
            break;
        if (!is_outlier || outliers)
            write_topic(label, entries, at);
    }
    if (!is_topics)
        fail_at(at, "no topic_representations with a list for each topic's number; "
                    "is this BERTopic's topics.json?");
    node_free(root);
    buf_release(&text);
}

void import_bertopic(const struct import_job *job)
{
    row_write_header(&job->cli, "topic\twords");
    for (size_t i = 0; import_input(job, i); i++)
        convert_file(import_input(job, i), job->outliers);
}
