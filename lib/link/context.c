#include "link/context.h"

#include "run/threads.h"

enum {
    PHRASES_TRIED_MOST = 128,
    KEY_BYTES_LEAST = 7 // a shorter name turns up by chance
};

struct context_worker {
    struct normaliser normaliser;
    size_t *last_document; // that held each word, plus 1
};

struct context_job {
    const struct documents *documents;
    const struct lexicon *lexicon;
    struct context *contexts;
    struct context_worker *workers;
};

static int compare_words(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void read_context(void *data, size_t number, size_t thread)
{
    const struct context_job *job = data;
    struct context_worker *worker = &job->workers[thread];
    struct context *context = &job->contexts[number];
    if (!worker->last_document)
        worker->last_document = NEW_ARRAY(size_t, job->lexicon->words.count);
    ARRAY_RESERVE(context->words, 1);
    struct span text = buf_span(&job->documents->list.items[number].text);
    for (struct span rest = normal_words(&worker->normaliser, text), token;
         span_next_word(&rest, ' ', &token);) {
        uint32_t word = strtab_find(&job->lexicon->words, token);
        if (word != STRTAB_NONE && worker->last_document[word] != number + 1) {
            worker->last_document[word] = number + 1;
            ARRAY_PUSH(context->words, word);
        }
    }
    qsort(context->words.items, context->words.len, sizeof(uint32_t), compare_words);
}

struct context *contexts_new(const struct documents *documents, const struct lexicon *lexicon,
                             size_t threads)
{
    struct context_job job = {documents, lexicon, NEW_ARRAY(struct context, documents->list.len),
                              NEW_ARRAY(struct context_worker, threads)};
    parallel_for(threads, documents->list.len, read_context, &job);
    for (size_t thread = 0; thread < threads; thread++) {
        normaliser_release(&job.workers[thread].normaliser);
        free(job.workers[thread].last_document);
    }
    free(job.workers);
    return job.contexts;
}

void contexts_free(struct context *contexts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(contexts[i].words.items);
    free(contexts);
}

static bool holds(const struct context *context, uint32_t word)
{
    return bsearch(&word, context->words.items, context->words.len, sizeof word, compare_words);
}

static bool is_in_reading(const struct phrase_words *reading, uint32_t word)
{
    for (size_t i = 0; i < reading->bag.count; i++)
        if (reading->numbers[i] == word)
            return true;
    return false;
}

float context_support(const struct context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct phrase_words *reading)
{
    const struct concept *entry = &lexicon->concepts.items[concept];
    const struct word_share *profile = lexicon->profiles.items + entry->profile_start;
    float support = 0;
    for (size_t i = 0; i < entry->profile_len; i++)
        if (!is_in_reading(reading, profile[i].word) && holds(context, profile[i].word))
            support += profile[i].share;
    return support;
}

bool context_names(const struct context *context, const struct lexicon *lexicon, uint32_t concept,
                   uint32_t phrase)
{
    struct group phrases = group_at(&lexicon->phrases_of_concept, concept);
    for (size_t i = 0; i < MIN(phrases.len, PHRASES_TRIED_MOST); i++) {
        uint32_t other = phrases.values[i];
        struct group words = group_at(&lexicon->names.words_of_phrase, other);
        size_t held = 0;
        while (held < words.len && holds(context, words.values[held]))
            held++;
        if (held == words.len && other != phrase &&
            strtab_key(&lexicon->names.keys, other).len >= KEY_BYTES_LEAST)
            return true;
    }
    return false;
}
