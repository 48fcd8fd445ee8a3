#include "link/rank/weights.h"

#include "io/output.h"
#include "run/threads.h"

enum {
    EXAMPLES_MOST = 1500, // plenty for so few weights; a larger set is sampled evenly
    ROWS_KEPT = 32        // of each example
};

// How hard the fit is held to the built-in weights.
enum {
    FITTED = 2,
    RULE = 1000000000 // set once, since a corpus seldom shows the conflicts that it settles
};

// Fitted to the training set of the NCBI disease corpus, without and with its other documents as
// known mentions. The rules, and "named-again", are set.
static const struct {
    const char *name;
    double alone, with_known;
    double stiffness;
} BUILT_IN[FEATURE_COUNT] = {
    [FEATURE_NONE] = {"none", 7.6, 6.7, FITTED},
    [FEATURE_NONE_DESPITE] = {"none-despite", 3.2, 1.7, FITTED},
    [FEATURE_COSINE] = {"cosine", 2.8, 3, FITTED},
    [FEATURE_WORDS] = {"words", 6.8, 6.9, FITTED},
    [FEATURE_PHRASE_MATCHED] = {"phrase-matched", 2.6, 1.1, FITTED},
    [FEATURE_ADDS_MARK] = {"adds-mark", -1.3, -0.5, FITTED},
    [FEATURE_LACKS_MARK] = {"lacks-mark", -0.5, -0.2, FITTED},
    [FEATURE_VARIANT] = {"variant", 0.9, 0.7, FITTED},
    [FEATURE_SAME_SPELLING] = {"same-spelling", 5, 3, RULE},
    [FEATURE_MISSPELLING] = {"misspelling", 7, 7, RULE},
    [FEATURE_PREFERRED_COSINE] = {"preferred-cosine", 2.1, 1.7, FITTED},
    [FEATURE_PREFERRED_SAME] = {"preferred-same", 1.3, 0.8, RULE},
    [FEATURE_NAMES_FOUND] = {"names-found", 0.3, 0.1, FITTED},
    [FEATURE_KNOWN_COSINE] = {"known-cosine", 0, 2, FITTED},
    [FEATURE_KNOWN_SAME] = {"known-same", 0, 1.4, FITTED},
    [FEATURE_KNOWN_CONCEPT] = {"known-concept", 0, 0.2, FITTED},
    [FEATURE_PHRASE_IN_DOCUMENT] = {"phrase-in-document", 1.3, 1.5, FITTED},
    [FEATURE_CONCEPT_IN_DOCUMENT] = {"concept-in-document", 2.2, 1.4, FITTED},
    [FEATURE_NAMED] = {"named", 2.5, 2.1, FITTED},
    [FEATURE_NAMED_AGAIN] = {"named-again", 2.5, 0, FITTED},
    [FEATURE_INITIALS] = {"initials", 4.7, 0.8, FITTED},
    [FEATURE_UNEXPANDED] = {"unexpanded", 0.8, 0.7, FITTED},
    [FEATURE_OVERRULED] = {"overruled", -8, -8, RULE},
    [FEATURE_PART] = {"part", -3.1, -3.2, FITTED},
    [FEATURE_VECTOR] = {"vector", 0.4, 0.4, FITTED},
};

struct fit_worker {
    struct gatherer *gatherer;
    ARRAY(double) probabilities;
    struct topk kept;
};

struct fitting {
    const struct link_sources *sources;
    const double *weights;
    struct fit_worker *workers;
    struct ranker_example *examples;
    size_t count;
};

static void mark_right_rows(struct shortlist list, struct group gold,
                            const struct phrasebook *names)
{
    list.rows[0].right = true;
    for (size_t row = 1; row < list.count; row++)
        for (size_t i = 0; i < gold.len; i++)
            if (names->uses.items[list.rows[row].label].concept == gold.values[i]) {
                list.rows[row].right = true;
                list.rows[0].right = false;
            }
}

// Most rows are hopeless under any weights, and would only slow the fit.
static struct ranker_example keep_rivals(const struct fitting *fitting, struct fit_worker *worker,
                                         struct shortlist list)
{
    ARRAY_RESERVE(worker->probabilities, list.count);
    double *probabilities = worker->probabilities.items;
    ranker_probabilities(fitting->weights, list.rows, list.count, probabilities);
    topk_start(&worker->kept, ROWS_KEPT, 0);
    for (size_t row = 0; row < list.count; row++)
        topk_offer(&worker->kept, probabilities[row] + (row == 0 || list.rows[row].right), row);
    topk_sort(&worker->kept);
    size_t count = worker->kept.hits.len;
    struct ranker_example example = {NEW_ARRAY(struct ranker_row, count), count, 0};
    for (size_t i = 0; i < count; i++)
        example.rows[i] = list.rows[worker->kept.hits.items[i].id];
    return example;
}

// A known mention is linked as if its own document's were unknown.
static void make_example(void *context, size_t number, size_t thread)
{
    const struct fitting *fitting = context;
    const struct known *known = fitting->sources->known;
    struct fit_worker *worker = &fitting->workers[thread];
    if (!worker->gatherer)
        worker->gatherer = gatherer_new(fitting->sources);
    size_t chosen = number * known->examples.len / fitting->count;
    struct known_example mention = known->examples.items[chosen];
    struct link_query query = {strtab_key(&known->texts, mention.text), mention.document,
                               mention.source};
    struct shortlist list = gather_shortlist(worker->gatherer, query);
    mark_right_rows(list, group_at(&known->concepts_of_example, chosen),
                    &fitting->sources->lexicon->names);
    fitting->examples[number] = keep_rivals(fitting, worker, list);
    fitting->examples[number].weight = sqrt(mention.repeats);
}

void weights_choose(double *weights, const struct link_sources *sources, size_t threads)
{
    size_t count = MIN(sources->known->examples.len, EXAMPLES_MOST);
    double stiffness[RANKER_FEATURES];
    for (size_t i = 0; i < RANKER_FEATURES; i++) {
        weights[i] = count ? BUILT_IN[i].with_known : BUILT_IN[i].alone;
        stiffness[i] = BUILT_IN[i].stiffness;
    }
    if (!count)
        return;
    struct fitting fitting = {sources, weights, NEW_ARRAY(struct fit_worker, threads),
                              NEW_ARRAY(struct ranker_example, count), count};
    parallel_for(threads, count, make_example, &fitting);
    ranker_fit(weights, fitting.examples, count, stiffness);
    for (struct fit_worker *worker = fitting.workers; worker < fitting.workers + threads;
         worker++) {
        if (worker->gatherer)
            gatherer_free(worker->gatherer);
        free(worker->probabilities.items);
        topk_release(&worker->kept);
    }
    for (size_t i = 0; i < count; i++)
        free(fitting.examples[i].rows);
    free(fitting.workers);
    free(fitting.examples);
}

void weights_write(const double *weights, const char *path, struct score_format format)
{
    struct buf rows = {0};
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        buf_add_field(&rows, span_of(BUILT_IN[i].name), '\t');
        buf_add_score(&rows, weights[i], format);
        buf_add_char(&rows, '\n');
    }
    struct outfile *file = outfile_open(path);
    outfile_write(file, buf_span(&rows));
    outfile_commit(file);
    buf_release(&rows);
}
