// Wang and Blei's hdp: a line of word counts for each topic. The file holds neither the smoothing
// nor the prior, which is taken to be the concentration shared out by the topics' sizes.
#include "import/model_files.h"

// Returns the topic's size. The first topic lists every word, to give the model its vocabulary.
static double write_topic(size_t topic, const struct record *record,
                          const struct strtab *vocabulary, double smoothing)
{
    model_write_parameter(topic, "default", &smoothing, 1);
    double size = 0;
    size_t word = 0;
    for (struct span rest = record->line, number; take_word(&rest, &number); word++) {
        double count = model_number(number, record->at);
        if (count < 0)
            fail_at(record->at, "%s is not a count", quoted(number).text);
        if (word < vocabulary->count && (count > 0 || topic == 0))
            model_write_weight(topic, strtab_key(vocabulary, (uint32_t)word), count + smoothing);
        size += count;
    }
    if (word != vocabulary->count)
        fail_at(record->at, "%zu counts, but the vocabulary has %u words", word, vocabulary->count);
    return size;
}

void import_hdp(const struct import_job *job)
{
    if (job->input.path_count > 1)
        fail_usage("hdp reads one file, such as mode-topics.dat");
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct reader *reader = reader_open(job->input);
    ARRAY(double) sizes = {0};
    double total = 0;
    for (struct record record; reader_next(reader, &record);) {
        double size = write_topic(sizes.len, &record, &vocabulary, job->smoothing);
        ARRAY_PUSH(sizes, size);
        total += size;
    }
    if (total == 0)
        fail_at((struct place){reader_name(reader), 0}, "no topic has any words");
    for (size_t topic = 0; topic < sizes.len; topic++)
        model_write_parameter(topic, "alpha",
                              &(double){job->concentration * (sizes.items[topic] / total)}, 1);
    free(sizes.items);
    reader_close(reader);
    strtab_release(&vocabulary);
}
