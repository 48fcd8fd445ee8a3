#include "link/rank/synonyms.h"

#include "base/hash.h"

enum {
    CONCEPTS_LEAST = 2, // one may be chance
    FILLERS_MOST = 8,   // more words than this in the same place are a list, not synonyms
    HALF_STRENGTH_AT = 4,
    WORD_BYTES_LEAST = 3
};

// A word of a name, and a hash of the name's other words.
struct filler {
    uint64_t frame;
    uint32_t word;
};

struct learning {
    struct synonyms *synonyms;
    ARRAY(struct filler) fillers;
    ARRAY(uint32_t) last_concept; // by pair, so that a concept counts once
};

static uint64_t word_hash(uint32_t word)
{
    return hash_bytes(&word, sizeof word, 0);
}

static void add_fillers(struct learning *learning, struct group name, const struct strtab *words)
{
    uint64_t whole = 0;
    for (size_t i = 0; i < name.len; i++)
        whole += word_hash(name.values[i]);
    for (size_t i = 0; name.len > 1 && i < name.len; i++) {
        uint32_t word = name.values[i];
        struct span text = strtab_key(words, word);
        if (text.len >= WORD_BYTES_LEAST && !is_ascii_digit(text.data[0]))
            ARRAY_PUSH(learning->fillers, (struct filler){whole - word_hash(word), word});
    }
}

static int compare_fillers(const void *left, const void *right)
{
    const struct filler *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return (a->word > b->word) - (a->word < b->word);
}

static void count_pair(struct learning *learning, uint32_t concept, uint32_t a, uint32_t b)
{
    struct synonyms *synonyms = learning->synonyms;
    uint32_t pair = strtab_add(&synonyms->pairs, PAIR_KEY(a, b));
    if (pair == synonyms->counts.len) {
        ARRAY_PUSH(synonyms->counts, 1);
        ARRAY_PUSH(learning->last_concept, concept);
    } else if (learning->last_concept.items[pair] != concept) {
        learning->last_concept.items[pair] = concept;
        if (++synonyms->counts.items[pair] == CONCEPTS_LEAST)
            groups_add(&synonyms->of_word, a, b);
    }
}

static void count_pairs(struct learning *learning, uint32_t concept)
{
    struct filler *fillers = learning->fillers.items;
    size_t count = learning->fillers.len;
    qsort(fillers, count, sizeof *fillers, compare_fillers);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && fillers[end].frame == fillers[first].frame)
            end++;
        for (size_t i = first; end - first <= FILLERS_MOST && i < end; i++)
            for (size_t j = first; j < end; j++)
                if (i != j)
                    count_pair(learning, concept, fillers[i].word, fillers[j].word);
    }
}

void synonyms_learn(struct synonyms *synonyms, const struct phrasebook *names,
                    const struct groups *phrases_of_concept, const struct strtab *words)
{
    struct learning learning = {.synonyms = synonyms};
    ARRAY_RESERVE(learning.fillers, 1);
    ARRAY_RESERVE(learning.last_concept, 1);
    for (uint32_t concept = 0; concept < phrases_of_concept->count; ++concept) {
        struct group phrases = group_at(phrases_of_concept, concept);
        learning.fillers.len = 0;
        for (size_t i = 0; phrases.len > 1 && i < phrases.len; i++)
            add_fillers(&learning, group_at(&names->words_of_phrase, phrases.values[i]), words);
        count_pairs(&learning, concept);
    }
    groups_close(&synonyms->of_word);
    free(learning.fillers.items);
    free(learning.last_concept.items);
}

float synonym_strength(const struct synonyms *synonyms, uint32_t a, uint32_t b)
{
    if (!group_at(&synonyms->of_word, a).len || !group_at(&synonyms->of_word, b).len)
        return 0;
    uint32_t pair = strtab_find(&synonyms->pairs, PAIR_KEY(a, b));
    uint32_t count = pair == STRTAB_NONE ? 0 : synonyms->counts.items[pair];
    return count < CONCEPTS_LEAST ? 0 : (float)count / (float)(count + HALF_STRENGTH_AT);
}

void synonyms_release(struct synonyms *synonyms)
{
    strtab_release(&synonyms->pairs);
    free(synonyms->counts.items);
    groups_release(&synonyms->of_word);
}
