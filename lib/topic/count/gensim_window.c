#include "topic/count/gensim_window.h"

const struct word_hit *gensim_hits(struct gensim_window *scratch, const struct word_hit *hits,
                                   size_t count, uint32_t width, size_t word_count)
{
    ARRAY_RESERVE(scratch->earliest, word_count);
    ARRAY_RESERVE(scratch->next, count);
    ARRAY_RESERVE(scratch->hits, count);
    uint32_t *earliest = scratch->earliest.items, *next = scratch->next.items;
    // The link from a word's last hit is stale, but is never followed.
    for (size_t i = count; i-- > 0;) {
        next[i] = earliest[hits[i].word];
        earliest[hits[i].word] = (uint32_t)i;
    }
    for (size_t i = 0; i < count; i++) {
        struct word_hit hit = hits[i];
        uint32_t copy = earliest[hit.word];
        while (hits[copy].first + width <= hit.last && copy != i)
            copy = next[copy];
        earliest[hit.word] = copy;
        hit.first = hits[copy].first;
        scratch->hits.items[i] = hit;
    }
    return scratch->hits.items;
}

void gensim_window_release(struct gensim_window *scratch)
{
    free(scratch->earliest.items);
    free(scratch->next.items);
    free(scratch->hits.items);
}
