#include "link/rank/link_worker.h"

#include <math.h>

enum {
    DEEPENING = 4
};

// Evidence that adds less than this to a score is not shown.
static const double SHOWN_LEAST = 0.05;

struct ranked_concept {
    uint32_t concept, entry;
    double as_whole, as_part; // the likeliest part
    // Where most of that comes from; the row is NULL for a concept past the shortlist.
    double most;
    const struct feature_row *row;
    const struct verdict *verdict;
};

struct link_worker {
    const struct linker *linker;
    struct gatherer *gatherer;
    struct decision decision;
    ARRAY(struct ranked_concept) ranked;
    uint32_t *place_of_concept; // in `ranked`; stale unless that has the concept
    struct topk found;
};

struct link_worker *link_worker_new(const struct linker *linker)
{
    struct link_worker *worker = NEW(struct link_worker);
    worker->linker = linker;
    worker->gatherer = gatherer_new(linker->sources);
    worker->place_of_concept = NEW_ARRAY(uint32_t, concepts_and_ghosts(&linker->lexicon));
    ARRAY_RESERVE(worker->ranked, 1);
    return worker;
}

void link_worker_free(struct link_worker *worker)
{
    gatherer_free(worker->gatherer);
    decision_release(&worker->decision);
    free(worker->ranked.items);
    free(worker->place_of_concept);
    topk_release(&worker->found);
    free(worker);
}

void link_context_read(struct link_worker *worker, const struct document *document,
                       struct link_context *context)
{
    gatherer_read_context(worker->gatherer, document, context);
}

// A new one shows `entry`, and has a `most` of -1.
static struct ranked_concept *ranked_for(struct link_worker *worker, uint32_t concept,
                                         uint32_t entry)
{
    facts_of_concept(&worker->linker->lexicon, concept); // which checks a number from a file
    uint32_t *place = &worker->place_of_concept[concept];
    if (*place >= worker->ranked.len || worker->ranked.items[*place].concept != concept)
        *place = (uint32_t)ARRAY_PUSH(worker->ranked,
                                      (struct ranked_concept){concept, entry, .most = -1});
    return &worker->ranked.items[*place];
}

static void add_reading(struct link_worker *worker, struct rivals rivals,
                        const struct verdict *verdict)
{
    for (size_t i = 0; i < rivals.count; i++) {
        const struct feature_row *row = &rivals.rows[i];
        if (is_ghost(&worker->linker->lexicon, row->concept))
            continue;
        struct ranked_concept *ranked = ranked_for(worker, row->concept, row->entry);
        double probability = verdict->weight * verdict->found * verdict->shares[i];
        double *own = rivals.part ? &ranked->as_part : &ranked->as_whole;
        *own = MAX(*own, probability);
        if (probability > ranked->most) {
            ranked->most = probability;
            ranked->entry = row->entry;
            ranked->row = row;
            ranked->verdict = verdict;
        }
    }
}

static double score_of(const struct ranked_concept *ranked)
{
    return MIN(ranked->as_whole + ranked->as_part, 1);
}

static void add_unranked(struct link_worker *worker, uint32_t bag, double score)
{
    const struct lexicon *lexicon = &worker->linker->lexicon;
    struct entry_range range = entries_of_bag(lexicon, bag);
    for (uint32_t number = range.first; number < range.end; number++) {
        const struct entry *entry = entry_at(lexicon, number);
        struct ranked_concept *ranked =
            entry->sources ? NULL : ranked_for(worker, entry->concept, number);
        if (ranked && ranked->most < 0)
            ranked->most = ranked->as_whole = score;
    }
}

// Concepts past the shortlist follow it in order of cosine, so that k never changes the order.
static void extend(struct link_worker *worker, const struct topk *best)
{
    double last = 1e-3;
    for (size_t i = 0; i < worker->ranked.len; i++)
        last = MIN(last, score_of(&worker->ranked.items[i]));
    double scale = last / 2;
    struct topk *bags = &worker->found;
    for (size_t depth = MIN(MAX(best->k, 32), INT32_MAX);
         worker->ranked.len < best->k && scale >= best->floor;) {
        depth *= DEEPENING;
        topk_start(bags, depth, 0);
        gather_more(worker->gatherer, bags);
        topk_sort(bags);
        for (size_t i = 0; i < bags->hits.len; i++)
            add_unranked(worker, (uint32_t)bags->hits.items[i].id,
                         scale * bags->hits.items[i].score);
        if (bags->hits.len < depth)
            return;
    }
}

// A hit is an entry, after its name, which settles ties as in every other tool.
static uint64_t hit_of(const struct lexicon *lexicon, uint32_t entry)
{
    return (uint64_t)entry_at(lexicon, entry)->name << 32 | entry;
}

void link_mention(struct link_worker *worker, struct span mention,
                  const struct link_context *context, struct topk *best)
{
    const struct shortlist *list =
        gather_shortlist(worker->gatherer, mention, context, (struct hold_out){0});
    decide(&worker->decision, list, &worker->linker->weights);
    worker->ranked.len = 0;
    for (size_t i = 0; i < list->count; i++)
        if (i == 0 || worker->decision.verdicts[i].weight > 0)
            add_reading(worker, list->readings[i], &worker->decision.verdicts[i]);
    extend(worker, best);
    for (size_t i = 0; i < worker->ranked.len; i++)
        topk_offer(best, score_of(&worker->ranked.items[i]),
                   hit_of(&worker->linker->lexicon, worker->ranked.items[i].entry));
    topk_sort(best);
}

void linker_add_ids_and_name(const struct linker *linker, uint64_t hit, struct buf *out)
{
    const struct entry *entry = entry_at(&linker->lexicon, (uint32_t)hit);
    buf_add_field(out, flat_key(&linker->lexicon.concept_ids, entry->concept), '\t');
    buf_add(out, entry_spelling(&linker->lexicon, entry));
}

void link_add_explanation(struct link_worker *worker, uint64_t hit, struct buf *out)
{
    const struct linker *linker = worker->linker;
    const struct ranked_concept *ranked =
        ranked_for(worker, entry_at(&linker->lexicon, (uint32_t)hit)->concept, (uint32_t)hit);
    if (!ranked->row) {
        buf_add(out, SPAN("past-shortlist"));
        return;
    }
    const float *weights = linker->weights.of[MODEL_RANK], *features = ranked->row->features;
    struct topk *largest = &worker->found;
    topk_start(largest, FEATURE_COUNT, SHOWN_LEAST);
    for (size_t i = 0; i < FEATURE_COUNT; i++)
        topk_offer(largest, fabsf(weights[i] * features[i]), i);
    topk_sort(largest);
    for (size_t i = 0; i < largest->hits.len; i++) {
        size_t feature = largest->hits.items[i].id;
        buf_printf(out, "%s=%+.1f ", feature_name(feature), weights[feature] * features[feature]);
    }
    buf_printf(out, "found=%.2f", ranked->verdict->found);
    if (ranked->verdict->weight < 1)
        buf_printf(out, " %s=%.2f", ranked->verdict == worker->decision.verdicts ? "whole" : "part",
                   ranked->verdict->weight);
}
