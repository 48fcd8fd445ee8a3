#include "topic/align/align_stream.h"

#include "io/output.h"
#include "topic/align/rbo.h"

struct alignment {
    struct topic_set set; // of both files
    struct groups files;  // the topics of each
    struct buf header;
    uint32_t *held_by; // for each word, 1 + the last partner that holds it
};

// Each label's name gets the file's letter before it.
static void add_label_names(struct buf *out, const struct reader *reader, char letter)
{
    const struct record *header = reader_names(reader);
    size_t labels = reader_first(reader)->fields - 1;
    for (size_t i = 0; i < MAX(labels, 1); i++) {
        buf_printf(out, "%c_", letter);
        buf_add_field(out, header && labels ? record_field(header, i) : SPAN("topic"), '\t');
    }
}

// A topic with no label is named by its position, from 0.
static void read_file(struct alignment *alignment, struct stream stream, uint32_t file,
                      size_t top_words)
{
    struct reader *reader = reader_open(stream);
    if (!reader_first(reader))
        fail_at((struct place){reader_name(reader), 0}, "there are no topics");
    add_label_names(&alignment->header, reader, "ab"[file]);
    struct buf number = {0};
    size_t position = 0;
    for (struct record topic; reader_next(reader, &topic); number.len = 0) {
        buf_add_count(&number, position++);
        buf_add_char(&number, '\t');
        groups_add(&alignment->files, file, (uint32_t)alignment->set.topics.len);
        topic_set_add(&alignment->set, topic.fields > 1 ? topic.labels : buf_span(&number),
                      topic.text, topic.at, top_words);
    }
    buf_release(&number);
    reader_close(reader);
}

static void write_match(struct alignment *alignment, uint32_t topic, struct topic_match match,
                        struct score_format format)
{
    const struct topic_set *set = &alignment->set;
    const struct topic_entry *own = &set->topics.items[topic];
    const struct topic_entry *partner = &set->topics.items[match.partner];
    struct buf *out = output_buf();
    buf_add_bytes(out, topic_line(set, own).data, own->labels_len);
    buf_add_bytes(out, topic_line(set, partner).data, partner->labels_len);
    buf_add_score(out, match.rbo, format);
    buf_add_char(out, '\t');
    for (size_t i = 0; i < partner->word_count; i++)
        alignment->held_by[topic_word_ids(set, partner)[i]] = match.partner + 1;
    size_t start = out->len;
    for (size_t i = 0; i < own->word_count; i++) {
        uint32_t word = topic_word_ids(set, own)[i];
        if (alignment->held_by[word] == match.partner + 1)
            buf_add_field(out, strtab_key(&set->words, word), ' ');
    }
    out->len -= out->len > start;
    buf_add_char(out, '\n');
    output_rows_done();
}

void align_streams(const struct align_job *job)
{
    struct alignment alignment = {0};
    read_file(&alignment, job->first, 0, job->top_words);
    read_file(&alignment, job->second, 1, job->top_words);
    groups_close(&alignment.files);
    struct group first = group_at(&alignment.files, 0), second = group_at(&alignment.files, 1);
    if (first.len != second.len)
        note("the runs have %zu and %zu topics, so those with no partner are left out", first.len,
             second.len);

    struct topic_match *matches = NEW_ARRAY(struct topic_match, first.len);
    struct rbo_index *index = rbo_index_new(&alignment.set, second);
    rbo_align(index, first, matches);
    rbo_index_free(index);

    if (job->header) {
        buf_add(output_buf(), buf_span(&alignment.header));
        buf_add(output_buf(), SPAN("rbo\twords\n"));
    }
    alignment.held_by = NEW_ARRAY(uint32_t, alignment.set.words.count);
    for (size_t i = 0; i < first.len; i++)
        if (matches[i].partner != UNMATCHED)
            write_match(&alignment, first.values[i], matches[i], job->format);
    free(matches);
    free(alignment.held_by);
    buf_release(&alignment.header);
    groups_release(&alignment.files);
    topic_set_release(&alignment.set);
}
