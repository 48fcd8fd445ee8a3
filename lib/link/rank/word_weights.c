#include "link/rank/word_weights.h"

#include "base/portable_math.h"
#include "base/topk.h"

enum {
    PROFILE_WORDS_MOST = 16,
    KNOWN_USES_LEAST = 3 // with fewer, a known mention would be evidence for itself
};

// How many of one concept's bags hold each stem.
struct stem_tally {
    uint32_t *counts;
    ARRAY(uint32_t) stems;
};

// What is counted for a stem.
struct stem_counts {
    uint32_t concepts;     // that have it in a name
    uint32_t drops;        // names that are another name without it
    uint32_t changes;      // of those, where that is another concept's
    uint32_t known, named; // known bags with it; of those, where their concept's names have it too
};

static void tally_stems(struct stem_tally *tally, const struct lexicon *lexicon, struct group bags)
{
    while (tally->stems.len)
        tally->counts[tally->stems.items[--tally->stems.len]] = 0;
    for (size_t i = 0; i < bags.len; i++) {
        struct group stems = stems_of_bag(lexicon, bags.values[i]);
        for (size_t j = 0; j < stems.len; j++)
            if (!tally->counts[stems.values[j]]++)
                ARRAY_PUSH(tally->stems, stems.values[j]);
    }
}

// Concepts stand in for documents, so that a long list of synonyms doesn't cheapen their words.
static void count_concepts(struct stem_counts *counts, struct stem_tally *tally,
                           const struct lexicon *lexicon, const struct concept_bags *bags)
{
    for (uint32_t concept = 0; concept < lexicon->settings.concept_count; ++concept) {
        tally_stems(tally, lexicon, group_at(&bags->named, concept));
        for (size_t i = 0; i < tally->stems.len; i++)
            counts[tally->stems.items[i]].concepts++;
        struct group known = group_at(&bags->known, concept);
        for (size_t i = 0; i < known.len; i++) {
            struct group stems = stems_of_bag(lexicon, known.values[i]);
            for (size_t j = 0; j < stems.len; j++) {
                counts[stems.values[j]].known++;
                counts[stems.values[j]].named += tally->counts[stems.values[j]] > 0;
            }
        }
    }
}

// The concept of the bag's first entry, if that is a name; else STRTAB_NONE.
static uint32_t first_concept(const struct lexicon *lexicon, uint32_t bag)
{
    if (bag == STRTAB_NONE)
        return STRTAB_NONE;
    const struct entry *entry = entry_at(lexicon, *FLAT_ITEM(&lexicon->bag_starts, uint32_t, bag));
    return entry->sources ? STRTAB_NONE : entry->concept;
}

static void count_drops(struct stem_counts *counts, const struct lexicon *lexicon)
{
    for (uint32_t bag = 0; bag < lexicon->settings.bag_count; bag++) {
        struct group stems = stems_of_bag(lexicon, bag);
        uint32_t concept = first_concept(lexicon, bag);
        if (concept == STRTAB_NONE || stems.len < 2)
            continue;
        struct bag shorter;
        shorter.count = stems.len - 1;
        memcpy(shorter.stems, stems.values + 1, shorter.count * sizeof *stems.values);
        for (size_t i = 0; i < stems.len; i++) {
            uint32_t other = first_concept(lexicon, find_bag(lexicon, &shorter));
            counts[stems.values[i]].drops += other != STRTAB_NONE;
            counts[stems.values[i]].changes += other != STRTAB_NONE && other != concept;
            shorter.stems[i] = stems.values[i];
        }
    }
}

// A word weighs its idf. It weighs less if dropping it from a name tends to leave the concept the
// same, as with "syndrome" but not "skin", and if known mentions use it for concepts whose names
// lack it, as with "severe".
static float weight_of(struct stem_counts counts, uint32_t concept_count)
{
    double weight = portable_log(((double)concept_count + 1) / (counts.concepts + 1)) + 1;
    weight *= (counts.changes + 2.0) / (counts.drops + 3.0);
    if (counts.known >= KNOWN_USES_LEAST)
        weight *= (counts.named + 0.3 * counts.known + 3) / (1.3 * counts.known + 3);
    return (float)weight;
}

static struct flat_lists make_profiles(const struct lexicon *lexicon, struct stem_tally *tally,
                                       const struct groups *named)
{
    struct groups profiles = {0};
    struct topk heaviest = {0};
    for (uint32_t concept = 0; concept < lexicon->settings.concept_count; ++concept) {
        tally_stems(tally, lexicon, group_at(named, concept));
        topk_start(&heaviest, PROFILE_WORDS_MOST, 0);
        double total = 0;
        for (size_t i = 0; i < tally->stems.len; i++) {
            uint32_t stem = tally->stems.items[i];
            double weight = (double)facts_of_stem(lexicon, stem).weight * tally->counts[stem];
            topk_offer(&heaviest, weight, stem);
            total += weight;
        }
        topk_sort(&heaviest);
        for (size_t i = 0; i < heaviest.hits.len; i++) {
            struct hit hit = heaviest.hits.items[i];
            groups_add(&profiles, concept, (uint32_t)hit.id);
            groups_add(&profiles, concept, (uint32_t)(hit.score / total * SHARE_UNIT));
        }
    }
    topk_release(&heaviest);
    return flat_lists_of(&profiles, lexicon->settings.concept_count);
}

void weigh_words(struct lexicon *lexicon, const struct concept_bags *bags, uint32_t stem_count,
                 uint32_t stems_in_names)
{
    struct stem_counts *counts = NEW_ARRAY(struct stem_counts, stem_count);
    struct stem_tally tally = {.counts = NEW_ARRAY(uint32_t, stem_count)};
    count_concepts(counts, &tally, lexicon, bags);
    count_drops(counts, lexicon);
    uint32_t concept_count = lexicon->settings.concept_count;
    struct stem_facts *facts = NEW_ARRAY(struct stem_facts, stem_count);
    for (uint32_t stem = 0; stem < stem_count; stem++)
        facts[stem] =
            (struct stem_facts){weight_of(counts[stem], concept_count), stem < stems_in_names};
    lexicon->stem_facts = flat_array(facts, stem_count, sizeof *facts);
    lexicon->settings.strange_weight = weight_of((struct stem_counts){0}, concept_count);
    lexicon->profiles = make_profiles(lexicon, &tally, &bags->named);
    free(counts);
    free(tally.counts);
    free(tally.stems.items);
}
