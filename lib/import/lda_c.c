// Blei's lda-c. PREFIX.other has the sizes and alpha; PREFIX.beta has a line of log-probabilities
// for each topic.
#include <inttypes.h>

#include "import/model_files.h"

static void write_topic(size_t topic, const struct record *record, const struct strtab *vocabulary,
                        size_t words)
{
    size_t count = 0;
    for (struct span rest = record->line, number; take_word(&rest, &number); count++)
        if (count < words)
            model_write_log_weight(topic, strtab_key(vocabulary, (uint32_t)count),
                                   model_log_weight(number, record->at));
    if (count != words)
        fail_at(record->at, "%zu numbers, but num_terms is %zu", count, words);
}

void import_lda_c(const struct import_job *job)
{
    struct buf path = {0};
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct model_summary summary =
        model_summary_read(model_file_open(job, ".other", &path), &vocabulary);
    if (summary.alpha == 0)
        fail("%s: alpha is missing", path.data);

    struct reader *reader = model_file_open(job, ".beta", &path);
    size_t topic = 0;
    for (struct record record; reader_next(reader, &record); topic++)
        write_topic(topic, &record, &vocabulary, summary.words);
    if (topic != summary.topics)
        fail("%s: %zu topics, but num_topics is %" PRIu64, path.data, topic, summary.topics);
    // All together, so that a copy that is cut off lacks its prior.
    for (topic = 0; topic < summary.topics; topic++)
        model_write_parameter(topic, "alpha", &summary.alpha, 1);
    reader_close(reader);
    buf_release(&path);
    strtab_release(&vocabulary);
}
