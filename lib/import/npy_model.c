// A matrix of weights with a row for each topic, as gensim, scikit-learn and tomotopy give it.
#include "base/weight.h"
#include "import/model_files.h"
#include "import/weight_printer.h"
#include "io/npy.h"
#include "run/map.h"
#include "topic/model/prior.h"
#include "topic/words/saved_object.h"

enum {
    TASK_WORDS = 8 << 10 // what a task prints stays in the cache
};

struct printing {
    const struct npy *npy;
    const struct strtab *vocabulary;
    struct weight_printer *printer;
    size_t tasks_per_topic;
};

static void print_weights(void *context, size_t number, size_t thread, struct buf *out)
{
    (void)thread;
    const struct printing *printing = context;
    size_t topic = number / printing->tasks_per_topic;
    size_t first = number % printing->tasks_per_topic * TASK_WORDS;
    size_t count = MIN(TASK_WORDS, printing->npy->columns - first);
    double *weights = alloc_resize(NULL, count, sizeof *weights);
    npy_part_of_row(printing->npy, topic, first, count, weights);
    struct buf name = {0};
    buf_add_count(&name, topic);
    for (size_t i = 0; i < count; i++) {
        struct span word = strtab_key(printing->vocabulary, (uint32_t)(first + i));
        if (!(weights[i] >= 0 && weights[i] <= WEIGHT_MOST))
            fail_at((struct place){printing->npy->name, 0}, "topic %zu gives %s the weight %g%s",
                    topic, quoted(word).text, weights[i],
                    weights[i] < 0 ? "; if that is a logarithm, save numpy.exp of it" : "");
        char *at = buf_reserve(out, name.len + word.len + PRINTED_WEIGHT_ROOM + 3);
        at = put_short_field(put_short_field(at, buf_span(&name), '\t'), word, '\t');
        at = print_weight(printing->printer, at, weights[i]);
        *at = '\n';
        out->len = (size_t)(at + 1 - out->data);
    }
    buf_release(&name);
    free(weights);
    if (first + count == printing->npy->columns)
        npy_forget_row(printing->npy, topic);
}

static void write_weights(const struct npy *npy, const struct strtab *vocabulary, size_t threads)
{
    struct printing printing = {npy, vocabulary, weight_printer_new(),
                                (npy->columns + TASK_WORDS - 1) / TASK_WORDS};
    map_numbered(&(struct numbered_job){&printing, npy->rows * printing.tasks_per_topic,
                                        .task = print_weights},
                 threads);
    free(printing.printer);
}

void import_npy(const struct import_job *job)
{
    if (job->input.path_count > 1)
        fail_usage("npy reads one file");
    struct strtab vocabulary = {0};
    vocabulary_read(&vocabulary, job->vocabulary, true);
    struct npy npy;
    npy_adopt(&npy, open_unless_saved_object(import_input(job, 0)));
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
