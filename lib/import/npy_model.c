// A matrix of weights with a row for each topic, as gensim, scikit-learn and tomotopy give it.
#include "base/weight.h"
#include "import/model_files.h"
#include "io/npy.h"
#include "io/output.h"
#include "run/threads.h"
#include "topic/model/prior.h"

// Printing every digit is the slow part, so threads each take a topic of a round.
struct round {
    const struct npy *npy;
    const struct strtab *vocabulary;
    size_t first_topic;
    struct printed_topic {
        struct buf rows;
        uint32_t bad_word; // the first whose weight is not one, or STRTAB_NONE
        double bad_weight;
    } * topics;
};

static void print_topic(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct round *round = context;
    struct printed_topic printed = {round->topics[number].rows, STRTAB_NONE, 0};
    double *weights = NEW_ARRAY(double, round->npy->columns);
    npy_row(round->npy, round->first_topic + number, weights);
    printed.rows.len = 0;
    for (uint32_t word = 0; word < round->vocabulary->count; word++) {
        if (!(weights[word] >= 0 && weights[word] <= WEIGHT_MOST)) {
            printed = (struct printed_topic){printed.rows, word, weights[word]};
            break;
        }
        model_row_start(&printed.rows, round->first_topic + number,
                        strtab_key(round->vocabulary, word));
        buf_add_real(&printed.rows, weights[word], DIGITS_EXACT);
        buf_add_char(&printed.rows, '\n');
    }
    round->topics[number] = printed;
    free(weights);
}

static void write_weights(const struct npy *npy, const struct strtab *vocabulary, size_t threads)
{
    size_t size = 4 * threads;
    struct round round = {npy, vocabulary, 0, NEW_ARRAY(struct printed_topic, size)};
    for (; round.first_topic < npy->rows; round.first_topic += size) {
        size_t count = MIN(size, npy->rows - round.first_topic);
        parallel_for(threads, count, print_topic, &round);
        for (size_t i = 0; i < count; i++) {
            const struct printed_topic *topic = &round.topics[i];
            if (topic->bad_word != STRTAB_NONE)
                fail_at((struct place){npy->name, 0}, "topic %zu gives %s the weight %g%s",
                        round.first_topic + i, quoted(strtab_key(vocabulary, topic->bad_word)).text,
                        topic->bad_weight,
                        topic->bad_weight < 0 ? "; if that is a logarithm, save numpy.exp of it"
                                              : "");
            output_write(buf_span(&topic->rows));
        }
    }
    for (size_t i = 0; i < size; i++)
        buf_release(&round.topics[i].rows);
    free(round.topics);
}

void import_npy(const struct import_job *job)
{
    if (job->input.path_count > 1)
        fail_usage("npy reads one file");
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct npy npy;
    npy_open(&npy, import_input(job, 0));
    struct place file = {npy.name, 0};
    if (!npy.rows)
        fail_at(file, "the matrix has no rows");
    if (npy.columns != vocabulary.count)
        fail_at(
            file, "%zu columns, but the vocabulary has %u words%s", npy.columns, vocabulary.count,
            npy.rows == vocabulary.count ? "; save the transpose, with a row for each topic" : "");
    if (job->alpha) {
        double *alpha = alpha_list_parse(span_of(job->alpha), npy.rows);
        for (size_t topic = 0; topic < npy.rows; topic++)
            model_write_parameter(topic, "alpha", &alpha[topic], 1);
        free(alpha);
    }
    write_weights(&npy, &vocabulary, job->threads);
    npy_close(&npy);
    strtab_release(&vocabulary);
}
