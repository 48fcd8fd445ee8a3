// Wang and Blei's hdp and hdp-faster: a line of word counts for each topic. The file holds neither
// the smoothing nor the prior, which is taken to be the concentration shared out by topics' sizes.
#include <math.h>

#include "import/model_files.h"

// The trainers' default eta. Only hdp pads its counts with zeros.
#define HDP_SMOOTHING 0.5
#define FASTER_SMOOTHING 0.01

enum {
    PADDED_DIGITS = 5
};

struct hdp_model {
    struct strtab vocabulary;
    size_t words;
    double smoothing, concentration;
};

// hdp-faster keeps its settings in PREFIX.info, beside PREFIX.topics. Options overrule them.
static void read_info(struct hdp_model *model, struct span topics_path)
{
    if (!span_ends_with(topics_path, SPAN(".topics")))
        return;
    struct buf path = {0};
    buf_printf(&path, "%.*s.info", (int)(topics_path.len - strlen(".topics")), topics_path.data);
    if (is_regular_file(path.data)) {
        struct reader *reader =
            reader_open((struct stream){.kind = STREAM_LINES, .path = path.data});
        for (struct record record; reader_next(reader, &record);) {
            struct span name, value = record.line;
            take_word(&value, &name);
            if (span_is(name, "eta:") && isnan(model->smoothing))
                model->smoothing = model_prior_value(span_trim(value), record.at);
            if (span_is(name, "alpha:") && isnan(model->concentration))
                model->concentration = model_prior_value(span_trim(value), record.at);
        }
        reader_close(reader);
    }
    buf_release(&path);
}

// The first line gives the number of words, and shows which trainer wrote it.
static void settle_by_first_line(struct hdp_model *model, const struct record *first)
{
    bool is_padded = true;
    for (struct span rest = first->line, count; take_word(&rest, &count); model->words++)
        is_padded &= count.len >= PADDED_DIGITS;
    if (model->words > model->vocabulary.count)
        fail_at(first->at, "%zu counts, but the vocabulary has %u words", model->words,
                model->vocabulary.count);
    note_unused_words(&model->vocabulary, model->words, first->at);
    if (isnan(model->smoothing))
        model->smoothing = is_padded ? HDP_SMOOTHING : FASTER_SMOOTHING;
    if (isnan(model->concentration))
        model->concentration = 1;
}

// Returns the topic's size. The first topic lists every word, to give the model its vocabulary.
static double write_topic(const struct hdp_model *model, size_t topic, const struct record *record)
{
    model_write_parameter(topic, "default", &model->smoothing, 1);
    double size = 0;
    size_t word = 0;
    for (struct span rest = record->line, number; take_word(&rest, &number); word++) {
        double count = model_number(number, record->at);
        if (count < 0)
            fail_at(record->at, "%s is not a count", quoted(number).text);
        if (word < model->words && (count > 0 || topic == 0))
            model_write_weight(topic, strtab_key(&model->vocabulary, (uint32_t)word),
                               count + model->smoothing);
        size += count;
    }
    if (word != model->words)
        fail_at(record->at, "%zu counts, but the first topic has %zu", word, model->words);
    return size;
}

void import_hdp(const struct import_job *job)
{
    if (job->input.path_count > 1)
        fail_usage("hdp reads one file, such as mode-topics.dat");
    struct hdp_model model = {.smoothing = job->smoothing, .concentration = job->concentration};
    vocabulary_read(&model.vocabulary, job->vocabulary, true);
    read_info(&model, span_of(import_input(job, 0)));
    struct reader *reader = reader_open(job->input);
    ARRAY(double) sizes = {0};
    double total = 0;
    for (struct record record; reader_next(reader, &record);) {
        if (!sizes.len)
            settle_by_first_line(&model, &record);
        double size = write_topic(&model, sizes.len, &record);
        ARRAY_PUSH(sizes, size);
        total += size;
    }
    if (total == 0)
        fail_at((struct place){reader_name(reader), 0}, "no topic has any words");
    for (size_t topic = 0; topic < sizes.len; topic++)
        model_write_parameter(topic, "alpha",
                              &(double){model.concentration * (sizes.items[topic] / total)}, 1);
    free(sizes.items);
    reader_close(reader);
    strtab_release(&model.vocabulary);
}
