#include "export/verdicts.h"

// By start, the longer first so that it encloses the shorter; then gold first, and as read.
static int compare_places(const void *first, const void *second)
{
    const struct marked_mention *a = ((const struct judged *)first)->mention;
    const struct marked_mention *b = ((const struct judged *)second)->mention;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end > b->end ? -1 : 1;
    return a->is_gold != b->is_gold ? b->is_gold - a->is_gold : (a > b) - (a < b);
}

// Adds the mention's ids to those of its span, and tells whether it is annotated at all.
static bool add_gold(struct verdicts *verdicts, const struct marked_mention *gold, struct place at)
{
    gold_read(&verdicts->gold, gold->ids, NULL, at);
    for (uint32_t i = 0; i < verdicts->gold.ids.count; i++)
        id_set_add(&verdicts->gold_ids, strtab_key(&verdicts->gold.ids, i));
    return verdicts->gold.kind != GOLD_UNANNOTATED;
}

static bool has_gold_id(struct verdicts *verdicts, struct span ids, struct place at)
{
    gold_read(&verdicts->gold, ids, NULL, at);
    for (uint32_t i = 0; i < verdicts->gold.ids.count; i++)
        if (id_set_find(&verdicts->gold_ids, strtab_key(&verdicts->gold.ids, i), at) != STRTAB_NONE)
            return true;
    // Both may say that there is no match.
    return !verdicts->gold.ids.count && !verdicts->gold_ids.ids.count;
}

// A concept's alternative ids count too.
static bool is_linked(struct verdicts *verdicts, const struct marked *marked,
                      const struct marked_mention *mention, struct place at)
{
    for (size_t i = 0; i < mention->candidate_count; i++) {
        const struct marked_candidate *candidate =
            &marked->candidates.items[mention->first_candidate + i];
        if (candidate->is_answer && has_gold_id(verdicts, candidate->ids, at))
            return true;
    }
    return !mention->candidate_count && has_gold_id(verdicts, mention->ids, at);
}

static bool has_same_span(const struct marked_mention *a, const struct marked_mention *b)
{
    return a->start == b->start && a->end == b->end;
}

void verdicts_judge(struct verdicts *verdicts, const struct marked *marked, size_t document,
                    bool has_gold)
{
    struct place at = marked->documents.items[document].at;
    struct group group = group_at(&marked->of_document, document);
    ARRAY_RESERVE(verdicts->list, group.len);
    struct judged *list = verdicts->list.items;
    for (size_t i = 0; i < group.len; i++)
        list[i] = (struct judged){.mention = &marked->mentions.items[group.values[i]]};
    qsort(list, group.len, sizeof *list, compare_places);
    verdicts->list.len = 0;
    // A span at a time: its gold mentions, and then those that were found there.
    for (size_t i = 0; i < group.len;) {
        const struct marked_mention *first = list[i].mention, *gold = first->is_gold ? first : NULL;
        bool is_annotated = false;
        id_set_clear(&verdicts->gold_ids);
        for (; i < group.len && list[i].mention->is_gold && has_same_span(list[i].mention, first);
             i++)
            is_annotated |= add_gold(verdicts, list[i].mention, at);
        if (i == group.len || !has_same_span(list[i].mention, first))
            list[verdicts->list.len++] = (struct judged){gold, gold, VERDICT_MISSED};
        for (; i < group.len && has_same_span(list[i].mention, first); i++) {
            const struct marked_mention *mention = list[i].mention;
            enum verdict verdict = has_gold ? VERDICT_FALSE_FIND : VERDICT_FOUND;
            if (gold)
                verdict =
                    !is_annotated || !marked->has_ids || is_linked(verdicts, marked, mention, at)
                        ? VERDICT_RIGHT
                        : VERDICT_WRONG_CONCEPT;
            list[verdicts->list.len++] = (struct judged){mention, gold, verdict};
        }
    }
}

void verdicts_release(struct verdicts *verdicts)
{
    free(verdicts->list.items);
    gold_release(&verdicts->gold);
    id_set_release(&verdicts->gold_ids);
}
