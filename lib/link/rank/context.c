#include "link/rank/context.h"

#include "run/threads.h"

enum {
    NAME_WORDS_MOST = 6,
    TIMES_NAMED_MOST = 8, // or a book's subject would outweigh what the mention says
    KEY_BYTES_LEAST = 7   // a shorter name turns up by chance
};

struct context_worker {
    struct normaliser normaliser;
    ARRAY(uint32_t) words; // of the document in hand, in order; STRTAB_NONE if not the lexicon's
    struct buf key;
    struct strtab phrases;
    ARRAY(struct hit) counts;
    struct topk most_named;
};

struct context_job {
    const struct documents *documents;
    const struct lexicon *lexicon;
    struct context *contexts;
    struct context_worker *workers;
};

static uint32_t *slot_of(const struct context *context, uint32_t word)
{
    for (size_t at = (word * 0x9e3779b97f4a7c15U) >> 32;; at++) {
        uint32_t *slot = &context->slots[at & context->slot_mask];
        if (!*slot || *slot == word + 1)
            return slot;
    }
}

static void keep_words(struct context *context, const struct context_worker *worker,
                       const struct lexicon *lexicon)
{
    size_t slots = 1;
    while (slots <= 2 * MIN(worker->words.len, lexicon->words.count))
        slots *= 2;
    context->slots = NEW_ARRAY(uint32_t, slots);
    context->slot_mask = slots - 1;
    for (size_t i = 0; i < worker->words.len; i++)
        if (worker->words.items[i] != STRTAB_NONE)
            *slot_of(context, worker->words.items[i]) = worker->words.items[i] + 1;
}

// Counts the longest name that starts at this word, and returns the words to pass over.
static size_t count_name(struct context_worker *worker, const struct lexicon *lexicon, size_t first)
{
    struct word_bag bag;
    bag.count = 0;
    uint32_t longest = STRTAB_NONE;
    size_t length = 1, end = MIN(first + NAME_WORDS_MOST, worker->words.len);
    for (size_t i = first; i < end && worker->words.items[i] != STRTAB_NONE; i++) {
        bag_add(&bag, strtab_key(&lexicon->words, worker->words.items[i]));
        struct span key = bag_key(&bag, &worker->key);
        uint32_t phrase = strtab_find(&lexicon->names.keys, key);
        if (phrase != STRTAB_NONE && key.len >= KEY_BYTES_LEAST) {
            longest = phrase;
            length = i + 1 - first;
        }
    }
    if (longest != STRTAB_NONE) {
        uint32_t number = strtab_add(&worker->phrases, PAIR_KEY(longest, 0));
        if (number == worker->counts.len)
            ARRAY_PUSH(worker->counts, (struct hit){0, longest});
        worker->counts.items[number].score++;
    }
    return length;
}

static void keep_names(struct context *context, struct context_worker *worker,
                       const struct lexicon *lexicon)
{
    strtab_clear(&worker->phrases);
    worker->counts.len = 0;
    for (size_t first = 0; first < worker->words.len;)
        first += count_name(worker, lexicon, first);
    struct topk *most = &worker->most_named;
    topk_start(most, NAMED_MOST, 0);
    for (size_t i = 0; i < worker->counts.len; i++)
        topk_offer(most, worker->counts.items[i].score, worker->counts.items[i].id);
    topk_sort(most);
    context->named_count = most->hits.len;
    for (size_t i = 0; i < most->hits.len; i++) {
        context->named[i].phrase = (uint32_t)most->hits.items[i].id;
        context->named[i].count = (uint32_t)MIN(most->hits.items[i].score, TIMES_NAMED_MOST);
    }
}

static void read_context(void *data, size_t number, size_t thread)
{
    const struct context_job *job = data;
    struct context_worker *worker = &job->workers[thread];
    struct span text = buf_span(&job->documents->list.items[number].text);
    worker->words.len = 0;
    for (struct span rest = normal_words(&worker->normaliser, text), word;
         span_next_word(&rest, ' ', &word);)
        ARRAY_PUSH(worker->words, strtab_find(&job->lexicon->words, word));
    keep_words(&job->contexts[number], worker, job->lexicon);
    keep_names(&job->contexts[number], worker, job->lexicon);
}

struct context *contexts_new(const struct documents *documents, const struct lexicon *lexicon,
                             size_t threads)
{
    struct context_job job = {documents, lexicon, NEW_ARRAY(struct context, documents->list.len),
                              NEW_ARRAY(struct context_worker, threads)};
    parallel_for(threads, documents->list.len, read_context, &job);
    for (struct context_worker *worker = job.workers; worker < job.workers + threads; worker++) {
        normaliser_release(&worker->normaliser);
        free(worker->words.items);
        buf_release(&worker->key);
        strtab_release(&worker->phrases);
        free(worker->counts.items);
        topk_release(&worker->most_named);
    }
    free(job.workers);
    return job.contexts;
}

void contexts_free(struct context *contexts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(contexts[i].slots);
    free(contexts);
}

static bool is_in_reading(const struct phrase_words *reading, uint32_t word)
{
    for (size_t i = 0; i < reading->bag.count; i++)
        if (reading->numbers[i] == word)
            return true;
    return false;
}

float concept_support(const struct context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct phrase_words *reading)
{
    const struct concept_entry *entry = &lexicon->concepts.items[concept];
    const struct word_share *profile = lexicon->profiles.items + entry->profile_start;
    float support = 0;
    for (size_t i = 0; i < entry->profile_len; i++)
        if (*slot_of(context, profile[i].word) && !is_in_reading(reading, profile[i].word))
            support += profile[i].share;
    return support;
}

float phrase_support(const struct context *context, const struct lexicon *lexicon,
                     struct group phrase, uint64_t counted)
{
    float support = 0, total = 0;
    for (size_t i = 0; i < phrase.len; i++) {
        float weight = word_weight(lexicon, phrase.values[i]);
        total += weight;
        if ((counted >> i & 1) && *slot_of(context, phrase.values[i]))
            support += weight;
    }
    return support / total;
}
