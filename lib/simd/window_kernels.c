#include "simd/window_kernels.h"

#include <sched.h>

#include "simd/vec.h"

static inline uint32_t *set_bits(uint64_t *bits, uint32_t word, uint64_t more, uint32_t *marked)
{
    uint64_t before = bits[word];
    bits[word] = before | more;
    *marked = word;
    return marked + ((before == 0) & (more != 0));
}

static void mark(struct window_tally *tally, const struct word_hit *hits, size_t count)
{
    uint64_t *bits = tally->bits, open = (uint64_t)1 << tally->windows % 64;
    uint32_t *marked = tally->marked + tally->marked_count;
    for (size_t i = 0; i < count; i++)
        marked = set_bits(bits, hits[i].word, open, marked);
    tally->marked_count = (size_t)(marked - tally->marked);
}

static void settle(struct window_tally *tally)
{
    const uint32_t *first = tally->pairs->first, *other = tally->pairs->other;
    const uint32_t *marked = tally->marked;
    uint64_t *bits = tally->bits, *of_word = tally->of_word, *of_pair = tally->of_pair;
    atomic_flag *locks = tally->row_locks;
    size_t count = tally->marked_count;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = marked[i];
        uint64_t own = bits[word];
        of_word[word] += (uint64_t)__builtin_popcountll(own);
        while (locks && atomic_flag_test_and_set_explicit(&locks[word], memory_order_acquire))
            sched_yield();
        for (size_t pair = first[word], end = first[word + 1]; pair < end; pair++)
            of_pair[pair] += (uint64_t)__builtin_popcountll(own & bits[other[pair]]);
        if (locks)
            atomic_flag_clear_explicit(&locks[word], memory_order_release);
    }
    for (size_t i = 0; i < count; i++)
        bits[marked[i]] = 0;
    tally->marked_count = 0;
}

// The bits below `end`, which may be any number.
static inline uint64_t bits_below(int64_t end)
{
    return low_bits((size_t)MAX(end, 0));
}

static void slide(struct window_tally *tally, const struct word_hit *hits, size_t count,
                  uint32_t width, uint32_t from, uint32_t to)
{
    const struct word_hit *end = hits + count;
    uint64_t *bits = tally->bits;
    while (from < to) {
        uint32_t bit = tally->windows % 64, step = MIN(64 - bit, to - from);
        uint64_t in_step = low_bits(step) << bit;
        int64_t window_of_bit_0 = (int64_t)from - bit;
        uint32_t *marked = tally->marked + tally->marked_count;
        while (hits < end && hits->last < from)
            hits++;
        for (const struct word_hit *hit = hits; hit < end && hit->last + 1 < from + step + width;
             hit++) {
            uint64_t windows = bits_below(hit->first - window_of_bit_0 + 1) &
                               ~bits_below(hit->last - window_of_bit_0 + 1 - width);
            marked = set_bits(bits, hit->word, windows & in_step, marked);
        }
        tally->marked_count = (size_t)(marked - tally->marked);
        from += step;
        tally->windows += step;
        if (tally->windows % 64 == 0)
            settle(tally);
    }
}

const struct window_kernels SIMD_TABLE(window) = {mark, slide, settle};
