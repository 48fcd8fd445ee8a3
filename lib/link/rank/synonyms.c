#include "link/rank/synonyms.h"

#include "base/random.h"
#include "base/topk.h"
#include "link/rank/concepts.h"

enum {
    CONCEPTS_LEAST = 2, // one may be chance
    FILLERS_MOST = 8,   // more words than this in the same place are a list, not synonyms
    HALF_STRENGTH_AT = 4,
    WORD_BYTES_LEAST = 3,
    SYNONYMS_MOST = 12
};

// A word of a name, and its frame: a hash of the name's other words.
struct filler {
    uint64_t frame;
    uint32_t stem;
};

struct pair_counting {
    struct word_pairs *pairs;
    ARRAY(struct filler) fillers; // of the concept in hand
    ARRAY(uint32_t) last_concept; // by pair, so that a concept counts once
};

static uint64_t stem_hash(uint32_t stem)
{
    return random_bits(&(struct random){stem});
}

static void add_fillers(struct pair_counting *counting, const struct lexicon *lexicon, uint32_t bag)
{
    struct group stems = stems_of_bag(lexicon, bag);
    uint64_t whole = 0;
    for (size_t i = 0; i < stems.len; i++)
        whole += stem_hash(stems.values[i]);
    for (size_t i = 0; i < stems.len; i++) {
        uint32_t stem = stems.values[i];
        struct span text = flat_key(&lexicon->stems, stem);
        if (text.len >= WORD_BYTES_LEAST && !is_ascii_digit(text.data[0]))
            ARRAY_PUSH(counting->fillers, (struct filler){whole - stem_hash(stem), stem});
    }
}

static int compare_fillers(const void *left, const void *right)
{
    const struct filler *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->stem > b->stem) - (a->stem < b->stem);
}

static void count_pair(struct pair_counting *counting, uint32_t concept, uint32_t a, uint32_t b)
{
    struct word_pairs *pairs = counting->pairs;
    uint32_t pair = strtab_add(&pairs->pairs, PAIR_KEY(a, b));
    if (pair == pairs->concepts.len) {
        ARRAY_PUSH(pairs->concepts, 1);
        ARRAY_PUSH(counting->last_concept, concept);
    } else if (counting->last_concept.items[pair] != concept) {
        counting->last_concept.items[pair] = concept;
        pairs->concepts.items[pair]++;
    }
}

// Sorting brings the fillers of a frame together.
static void count_pairs(struct pair_counting *counting, uint32_t concept)
{
    struct filler *fillers = counting->fillers.items;
    size_t count = counting->fillers.len;
    qsort(fillers, count, sizeof *fillers, compare_fillers);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && fillers[end].frame == fillers[first].frame)
            end++;
        for (size_t i = first; end - first <= FILLERS_MOST && i < end; i++)
            for (size_t j = i + 1; j < end; j++)
                count_pair(counting, concept, fillers[i].stem, fillers[j].stem);
    }
}

void word_pairs_count(struct word_pairs *pairs, const struct lexicon *lexicon,
                      const struct groups *bags_of_concept)
{
    struct pair_counting counting = {.pairs = pairs};
    ARRAY_RESERVE(counting.fillers, 1);
    ARRAY_RESERVE(counting.last_concept, 1);
    for (uint32_t concept = 0; concept < bags_of_concept->count; ++concept) {
        struct group bags = group_at(bags_of_concept, concept);
        counting.fillers.len = 0;
        for (size_t i = 0; bags.len > 1 && i < bags.len; i++)
            add_fillers(&counting, lexicon, bags.values[i]);
        count_pairs(&counting, concept);
    }
    free(counting.fillers.items);
    free(counting.last_concept.items);
}

bool word_pairs_have(const struct word_pairs *pairs, uint32_t a, uint32_t b)
{
    return strtab_find(&pairs->pairs, PAIR_KEY(MIN(a, b), MAX(a, b))) != STRTAB_NONE;
}

void word_pairs_release(struct word_pairs *pairs)
{
    strtab_release(&pairs->pairs);
    free(pairs->concepts.items);
}

#define LETTER_STAND_INS \
    "a alpha b beta g gamma y gamma d delta e epsilon k kappa u mu w omega v 5 x 10"

struct span stand_in_words(const struct language *language)
{
    // fold_text may read past the end.
    static const char any[sizeof LETTER_STAND_INS + BUF_SLACK] = LETTER_STAND_INS;
    static const char english[2 * sizeof any] = LETTER_STAND_INS " + positive (-) negative";
    return span_of(language->is_english ? english : any);
}

// Each stem's list gets pairs of the other stem and the strength.
static void add_both_ways(struct groups *all, uint32_t a, uint32_t b, float strength)
{
    for (int way = 0; way < 2; way++) {
        groups_add(all, way ? b : a, way ? a : b);
        groups_add(all, way ? b : a, (uint32_t)(strength * SHARE_UNIT));
    }
}

static void add_stand_ins(struct groups *all, const struct lexicon *lexicon)
{
    struct phraser phraser;
    phraser_init(&phraser, &lexicon->language);
    phrase_read(&phraser, stand_in_words(&lexicon->language));
    for (size_t i = 0; i + 1 < phraser.words.len; i += 2)
        add_both_ways(all, look_up_word(lexicon, &phraser, i)->noted_stem,
                      look_up_word(lexicon, &phraser, i + 1)->noted_stem, STAND_IN);
    phraser_release(&phraser);
}

struct flat_lists synonyms_of(const struct word_pairs *pairs, const struct lexicon *lexicon,
                              uint32_t stem_count)
{
    struct groups all = {0}, kept = {0};
    add_stand_ins(&all, lexicon);
    for (uint32_t pair = 0; pair < pairs->pairs.count; pair++) {
        uint32_t stems[2], count = pairs->concepts.items[pair];
        memcpy(stems, strtab_key(&pairs->pairs, pair).data, sizeof stems);
        if (count >= CONCEPTS_LEAST)
            add_both_ways(&all, stems[0], stems[1],
                          0.9F * (float)count / (float)(count + HALF_STRENGTH_AT));
    }
    groups_close(&all);
    struct topk strongest = {0};
    for (uint32_t stem = 0; stem < all.count; stem++) {
        struct group list = group_at(&all, stem);
        topk_start(&strongest, SYNONYMS_MOST, 0);
        for (size_t i = 0; i < list.len; i += 2)
            topk_offer(&strongest, list.values[i + 1], list.values[i]);
        topk_sort(&strongest);
        for (size_t i = 0; i < strongest.hits.len; i++) {
            groups_add(&kept, stem, (uint32_t)strongest.hits.items[i].id);
            groups_add(&kept, stem, (uint32_t)strongest.hits.items[i].score);
        }
    }
    topk_release(&strongest);
    groups_release(&all);
    return flat_lists_of(&kept, stem_count);
}
