#include "link/train/cand_best.h"

#include "link/rank/best_rows.h"
#include "link/train/train.h"
#include "link/vector/embedding.h"

void cand_best(const struct training_job *training, const struct mention_job *mentions,
               const struct best_options *options)
{
    size_t threads = training->threads;
    struct linker *linker = training->known.path
                                ? linker_open_terms(training->terminology, threads)
                                : linker_open(training->terminology, training->language, threads);
    struct documents loaded = {0};
    const struct documents *documents = training->documents.path ? &loaded : NULL;
    if (documents)
        documents_load(&loaded, training->documents, &linker->terms, threads);
    if (training->known.path) {
        struct known_input known = {training->known, .documents = documents};
        linker_train(linker, &known, training->language, threads);
    }
    if (options->weights_path)
        weights_write(&linker->weights, options->weights_path, mentions->format);

    struct embedding embedding;
    struct generator vectors;
    if (options->vectors_path) {
        struct embedding_options pooled = {.vectors_path = options->vectors_path, .pool = POOL_IDF};
        embedding_start(&embedding, &linker->terms, &pooled);
        embedding_build(&embedding, &linker->terms, &pooled, threads);
        vectors = embedding_generator(&embedding);
        linker->sources.word_vectors = &vectors;
    }
    write_best_rows(linker, documents, mentions, options->explain);
    if (options->vectors_path)
        embedding_release(&embedding);
    documents_release(&loaded);
    linker_close(linker);
}
