// Prints lib/link/rank/built_in_weights.inc; fit_weights.py builds and runs it.
// Operands: a terminology, known mentions, and their documents or "-", for each corpus.
#include <ctype.h>
#include <stdio.h>

#include "link/train/fit.h"
#include "link/train/train.h"

enum {
    THREADS = 2,
    MENTIONS_MOST = 8000
};

// Each corpus weighs as much as this many mentions, so that no one of them sets the weights.
static const double CORPUS_WEIGHT = 1500, STIFFNESS = 0.3;
// Lower than in a linker's own fit: four corpora with four conventions leave doubt enough.
static const double BUILT_IN_ABSENT_ODDS = 0.4;

static void add_examples(struct examples *examples, char **paths, enum learning level,
                         bool with_documents)
{
    struct linker *linker =
        linker_open_terms((struct stream){STREAM_TERMINOLOGY, .path = paths[0]}, THREADS);
    struct documents documents = {0};
    if (with_documents)
        documents_load(&documents, (struct stream){STREAM_DOCUMENTS, .path = paths[2]},
                       &linker->terms, THREADS);
    struct concepts concepts;
    concepts_read(&concepts, &linker->terms);
    struct known known = {0};
    struct known_input input = {{STREAM_MENTIONS, .path = paths[1]},
                                .documents = with_documents ? &documents : NULL};
    known_read(&known, &input, &concepts);
    struct lesson lesson = {&concepts, &known,       input.documents, linker_language(NULL),
                            level,     MENTIONS_MOST};
    linker_learn(linker, &lesson, examples, THREADS);
    known_release(&known);
    concepts_release(&concepts);
    documents_release(&documents);
    linker_close(linker);
}

static void add_corpus(struct examples *examples, char **paths, enum learning level)
{
    size_t first = examples->list.len;
    add_examples(examples, paths, level, false);
    if (strcmp(paths[2], "-") != 0)
        add_examples(examples, paths, level, true);
    double total = 0;
    for (size_t i = first; i < examples->list.len; i++) {
        struct example *example = &examples->list.items[i];
        example->weight *= example->is_absent ? BUILT_IN_ABSENT_ODDS / ABSENT_ODDS : 1;
        total += example->weight;
    }
    for (size_t i = first; i < examples->list.len; i++)
        examples->list.items[i].weight *= CORPUS_WEIGHT / total;
}

static void print_feature(const struct weights *weights, enum feature feature)
{
    printf("[FEATURE_");
    for (const char *at = feature_name(feature); *at; at++)
        putchar(*at == '-' ? '_' : toupper(*at));
    printf("] = {");
    for (size_t level = 0; level < LEARNING_COUNT; level++)
        printf("%s{%.2f, %.2f, %.2f}", level ? ", " : "", weights[level].of[MODEL_RANK][feature],
               weights[level].of[MODEL_FOUND][feature], weights[level].of[MODEL_LIST][feature]);
    printf("},\n");
}

int main(int argc, char **argv)
{
    diag_init("fit_weights");
    struct weights weights[LEARNING_COUNT] = {0};
    for (size_t level = 0; level < LEARNING_COUNT; level++) {
        struct examples examples = {0};
        for (int corpus = 1; corpus + 3 <= argc; corpus += 3)
            add_corpus(&examples, argv + corpus, level);
        fit_weights(&weights[level], &examples, STIFFNESS, THREADS);
        examples_release(&examples);
    }
    printf("// Written by tests/bench/fit_weights.py. For each level of learning: rank, found, "
           "list.\n");
    for (size_t feature = 0; feature < FEATURE_COUNT; feature++)
        print_feature(weights, feature);
    return 0;
}
