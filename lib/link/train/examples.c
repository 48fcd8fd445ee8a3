#include "link/train/examples.h"

#include <math.h>

#include "run/threads.h"

enum {
    ROWS_KEPT = 20, // of a reading; the rest are hopeless under any weights, and would slow the fit
    PART_ROWS_KEPT = 6,
    ABSENT_EVERY = 2
};

struct example_worker {
    struct gatherer *gatherer;
    struct topk kept;
};

struct gathering {
    const struct example_source *source;
    struct example *examples;
    struct example_worker *workers;
};

// For a mention with no match, any ghost is right.
static bool is_right(const struct lexicon *lexicon, struct group right, uint32_t concept)
{
    for (size_t i = 0; i < right.len; i++)
        if (right.values[i] == concept ||
            (is_ghost(lexicon, concept) && is_ghost(lexicon, right.values[i])))
            return true;
    return false;
}

static void keep_likeliest(struct rivals *rivals, const struct example_source *source,
                           struct group right, struct topk *kept)
{
    topk_start(kept, rivals->part ? PART_ROWS_KEPT : ROWS_KEPT, -INFINITY);
    for (size_t i = 0; i < rivals->count; i++) {
        struct feature_row *row = &rivals->rows[i];
        row->is_right = is_right(source->sources.lexicon, right, row->concept);
        double score = weighted_sum(source->weights->of[MODEL_RANK], row->features);
        topk_offer(kept, score + (row->is_right ? 1e3 : 0), i);
    }
    topk_sort(kept);
    // From the worst up, since the first of equal rows wins and the right ones are at the top.
    struct feature_row *rows = NEW_ARRAY(struct feature_row, kept->hits.len);
    for (size_t i = 0; i < kept->hits.len; i++)
        rows[i] = rivals->rows[kept->hits.items[kept->hits.len - 1 - i].id];
    *rivals = (struct rivals){rows, kept->hits.len, rivals->part};
}

static void make_example(void *context, size_t number, size_t thread)
{
    const struct gathering *gathering = context;
    const struct example_source *source = gathering->source;
    struct example_worker *worker = &gathering->workers[thread];
    if (!worker->gatherer)
        worker->gatherer = gatherer_new(source->sources);
    struct example *example = &gathering->examples[number];
    struct known_mention mention = source->known->mentions.items[example->mention];
    struct group right = group_at(&source->known->concepts_of_mention, example->mention);
    struct hold_out hold_out = {
        group_at(source->entries_of_source, mention.source),
        group_at(source->concepts_of_source, mention.source),
        example->is_absent ? right : (struct group){0},
    };
    bool has_context = source->contexts && mention.document != STRTAB_NONE;
    example->list =
        *gather_shortlist(worker->gatherer, strtab_key(&source->known->texts, mention.written),
                          has_context ? &source->contexts[mention.document] : NULL, hold_out);
    for (size_t i = 0; i < example->list.count; i++)
        keep_likeliest(&example->list.readings[i], source, right, &worker->kept);
    example->right_count = right.len;
    example->weight = sqrt(mention.repeats) * (example->is_absent ? ABSENT_ODDS * ABSENT_EVERY : 1);
}

void examples_gather(struct examples *examples, const struct example_source *source,
                     struct group mentions, size_t threads)
{
    size_t first = examples->list.len;
    ARRAY_RESERVE(examples->list, first + 1);
    for (size_t i = 0; i < mentions.len; i++) {
        uint32_t mention = mentions.values[i];
        ARRAY_PUSH(examples->list, (struct example){.mention = mention});
        uint32_t concept = group_at(&source->known->concepts_of_mention, mention).values[0];
        if (i % ABSENT_EVERY == 0 && !is_ghost(source->sources.lexicon, concept))
            ARRAY_PUSH(examples->list, (struct example){.mention = mention, .is_absent = true});
    }
    struct gathering gathering = {source, examples->list.items + first,
                                  NEW_ARRAY(struct example_worker, threads)};
    parallel_for(threads, examples->list.len - first, make_example, &gathering);
    for (size_t thread = 0; thread < threads; thread++) {
        if (gathering.workers[thread].gatherer)
            gatherer_free(gathering.workers[thread].gatherer);
        topk_release(&gathering.workers[thread].kept);
    }
    free(gathering.workers);
}

void examples_release(struct examples *examples)
{
    for (size_t i = 0; i < examples->list.len; i++)
        for (size_t j = 0; j < examples->list.items[i].list.count; j++)
            free(examples->list.items[i].list.readings[j].rows);
    free(examples->list.items);
}
