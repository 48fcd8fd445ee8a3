#include "simd/word_kernels.h"

#include "simd/vec.h"

// Neither loop branches on whether a token is wanted, which no predictor could learn: each writes
// every result, and advances past the good ones.

// Keeps the tokens whose slot is in use, with the slot as `word` and the index in `ends` as `last`.
static inline struct word_hit *sift(const struct word_table *table, const char *text,
                                    const uint32_t *ends, size_t count, uint32_t *position,
                                    struct word_hit *out)
{
    const uint32_t *slots = table->slots;
    unsigned shift = table->shift;
    uint32_t start = 0, tokens = *position;
    for (size_t i = 0; i < count; i++) {
        uint32_t end = ends[i], len = end - start;
        uint32_t slot = slots[word_slot(text + start, len, shift)];
        *out = (struct word_hit){slot, tokens, (uint32_t)i};
        out += slot != 0;
        tokens += len != 0;
        start = end + 1;
    }
    *position = tokens;
    return out;
}

static size_t find(const struct word_table *table, const char *text, const uint32_t *ends,
                   size_t count, uint32_t *position, struct word_hit *hits)
{
    const struct word_hit *sifted = sift(table, text, ends, count, position, hits);
    const struct word_key *keys = table->keys;
    struct word_hit *out = hits;
    for (const struct word_hit *hit = hits; hit < sifted; hit++) {
        const uint32_t *end = ends + hit->last;
        uint32_t start = end[-1] + 1, len = *end - start, word = (hit->word >> 1) - 1;
        struct word_key key = word_key(text + start, len);
        bool found = ((key.head ^ keys[word].head) | (key.tail ^ keys[word].tail)) == 0;
        if (__builtin_expect((hit->word & WORD_SLOT_CROWDED) > found, 0)) {
            word = strtab_find(table->words, (struct span){text + start, len});
            found = word != STRTAB_NONE;
        }
        *out = (struct word_hit){word, hit->first, hit->first};
        out += found;
    }
    return (size_t)(out - hits);
}

const struct word_kernels SIMD_TABLE(word) = {find};
