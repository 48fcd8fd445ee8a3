#include "link/rank/context.h"

#include "base/topk.h"
#include "run/threads.h"

enum {
    NAME_WORDS_MOST = 6,
    TIMES_NAMED_MOST = 8, // or a book's subject would outweigh what the mention says
    NAME_BYTES_LEAST = 5  // a shorter name turns up by chance
};

static uint32_t *slot_of(const struct link_context *context, uint32_t stem)
{
    for (size_t at = (stem * 0x9e3779b97f4a7c15U) >> 32;; at++) {
        uint32_t *slot = &context->slots.items[at & (context->slots.len - 1)];
        if (!*slot || *slot == stem + 1)
            return slot;
    }
}

static void keep_stems(struct link_context *context, const struct lexicon *lexicon,
                       struct phraser *phraser)
{
    size_t slots = 1;
    while (slots <= 2 * MIN(phraser->words.len, phraser->types.len))
        slots *= 2;
    ARRAY_RESERVE(context->slots, slots);
    context->slots.len = slots;
    memset(context->slots.items, 0, slots * sizeof *context->slots.items);
    for (size_t i = 0; i < phraser->words.len; i++) {
        uint32_t stem = look_up_word(lexicon, phraser, i)->noted_stem;
        if (stem != STRTAB_NONE)
            *slot_of(context, stem) = stem + 1;
    }
}

// The bag of the longest name that starts at word `*at`, or STRTAB_NONE. Moves on past it.
static uint32_t take_name(const struct lexicon *lexicon, const struct phraser *phraser, size_t *at)
{
    struct bag bag;
    bag.count = 0;
    uint32_t longest = STRTAB_NONE;
    size_t first = (*at)++, bytes = 0;
    for (size_t i = first; i < MIN(first + NAME_WORDS_MOST, phraser->words.len); i++) {
        const struct word_type *type = phrase_type(phraser, i);
        if (i > first ? phraser->words.items[i].after_break : !is_content(type->kind))
            break;
        if (!is_content(type->kind))
            continue;
        if (type->noted_stem == STRTAB_NONE || !facts_of_stem(lexicon, type->noted_stem).in_names)
            break;
        bag_add(&bag, type->noted_stem);
        bytes += type_stem(phraser, type).len;
        uint32_t number = bytes < NAME_BYTES_LEAST ? STRTAB_NONE : find_bag(lexicon, &bag);
        if (number != STRTAB_NONE && is_name_bag(lexicon, number)) {
            longest = number;
            *at = i + 1;
        }
    }
    return longest;
}

static void keep_names(struct link_context *context, const struct lexicon *lexicon,
                       const struct phraser *phraser)
{
    struct strtab bags = {0};
    ARRAY(struct hit) counts = {0};
    for (size_t at = 0; at < phraser->words.len;) {
        uint32_t bag = take_name(lexicon, phraser, &at);
        if (bag == STRTAB_NONE)
            continue;
        uint32_t number = strtab_add(&bags, (struct span){(const char *)&bag, sizeof bag});
        if (number >= counts.len)
            ARRAY_PUSH(counts, (struct hit){0, bag});
        counts.items[number].score++;
    }
    struct topk most = {0};
    topk_start(&most, NAMED_MOST, 0);
    for (size_t i = 0; i < counts.len; i++)
        topk_offer(&most, counts.items[i].score, counts.items[i].id);
    topk_sort(&most);
    context->named_count = most.hits.len;
    for (size_t i = 0; i < most.hits.len; i++)
        context->named[i] = (struct named_bag){
            (uint32_t)most.hits.items[i].id,
            (uint32_t)MIN(most.hits.items[i].score, TIMES_NAMED_MOST),
        };
    topk_release(&most);
    free(counts.items);
    strtab_release(&bags);
}

void context_read(struct link_context *context, const struct document *document,
                  const struct lexicon *lexicon, struct phraser *phraser)
{
    context->document = document;
    phrase_read(phraser, buf_span(&document->text));
    keep_stems(context, lexicon, phraser);
    keep_names(context, lexicon, phraser);
}

void link_context_release(struct link_context *context)
{
    free(context->slots.items);
}

struct context_job {
    const struct lexicon *lexicon;
    const struct documents *documents;
    struct link_context *contexts;
    struct phraser *phrasers;
};

static void read_context(void *data, size_t number, size_t thread)
{
    const struct context_job *job = data;
    context_read(&job->contexts[number], &job->documents->list.items[number], job->lexicon,
                 &job->phrasers[thread]);
}

struct link_context *link_contexts_new(const struct lexicon *lexicon,
                                       const struct documents *documents, size_t threads)
{
    struct context_job job = {lexicon, documents,
                              NEW_ARRAY(struct link_context, documents->list.len),
                              NEW_ARRAY(struct phraser, threads)};
    for (size_t thread = 0; thread < threads; thread++)
        phraser_init(&job.phrasers[thread], &lexicon->language);
    parallel_for(threads, documents->list.len, read_context, &job);
    for (size_t thread = 0; thread < threads; thread++)
        phraser_release(&job.phrasers[thread]);
    free(job.phrasers);
    return job.contexts;
}

void link_contexts_free(struct link_context *contexts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        link_context_release(&contexts[i]);
    free(contexts);
}

float concept_support(const struct link_context *context, const struct lexicon *lexicon,
                      uint32_t concept, const struct reading *reading)
{
    struct group profile = flat_list(&lexicon->profiles, concept);
    float support = 0;
    for (size_t i = 0; i + 1 < profile.len; i += 2)
        if (*slot_of(context, profile.values[i]) && !bag_has(&reading->bag, profile.values[i]))
            support += (float)profile.values[i + 1] / SHARE_UNIT;
    return MIN(support, 1);
}

float phrase_support(const struct link_context *context, const struct lexicon *lexicon,
                     struct group tokens, uint64_t counted)
{
    float support = 0, total = 0;
    for (size_t i = 0; i < tokens.len; i++) {
        if (!(counted >> i & 1))
            continue;
        uint32_t stem = facts_of_form(lexicon, tokens.values[i] >> TOKEN_SHIFT).stem;
        float weight = facts_of_stem(lexicon, stem).weight;
        total += weight;
        support += *slot_of(context, stem) ? weight : 0;
    }
    return total > 0 ? support / total : 0;
}
