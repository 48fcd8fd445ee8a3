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

enum {
    SHORT_LIST = 16, // pairs of one owner that are queued at a stroke
    QUEUE_PAIRS = 1024
};

typedef uint32_t short_list __attribute__((vector_size(SHORT_LIST * 4), aligned(4)));

// Pairs whose counts are still to be added. One long loop over them beats a short one for each
// owner, whose end the CPU can't predict.
struct pair_queue {
    uint32_t pairs[QUEUE_PAIRS + SHORT_LIST], owners[QUEUE_PAIRS + SHORT_LIST];
};

static inline void count_queued(const struct window_tally *tally, const struct pair_queue *queue,
                                size_t count)
{
    const uint32_t *other = tally->pairs->other;
    const uint64_t *bits = tally->bits;
    uint64_t *of_pair = tally->of_pair;
    for (size_t i = 0; i < count; i++) {
        uint32_t pair = queue->pairs[i];
        of_pair[pair] += (uint64_t)__builtin_popcountll(bits[queue->owners[i]] & bits[other[pair]]);
    }
}

static inline void count_list(const struct window_tally *tally, uint32_t word)
{
    const uint32_t *first = tally->pairs->first, *other = tally->pairs->other;
    uint64_t *bits = tally->bits, *of_pair = tally->of_pair, own = bits[word];
    atomic_flag *locks = tally->row_locks;
    while (locks && atomic_flag_test_and_set_explicit(&locks[word], memory_order_acquire))
        sched_yield();
    for (size_t pair = first[word], end = first[word + 1]; pair < end; pair++)
        of_pair[pair] += (uint64_t)__builtin_popcountll(own & bits[other[pair]]);
    if (locks)
        atomic_flag_clear_explicit(&locks[word], memory_order_release);
}

static void settle(struct window_tally *tally)
{
    const short_list steps = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const uint32_t *first = tally->pairs->first, *marked = tally->marked;
    uint64_t *bits = tally->bits, *of_word = tally->of_word;
    size_t count = tally->marked_count, queued = 0;
    uint32_t queued_most = tally->row_locks ? 0 : SHORT_LIST;
    struct pair_queue queue;
    for (size_t i = 0; i < count; i++) {
        uint32_t word = marked[i], start = first[word], len = first[word + 1] - start;
        of_word[word] += (uint64_t)__builtin_popcountll(bits[word]);
        if (len > queued_most) {
            count_list(tally, word);
            continue;
        }
        *(short_list *)(queue.pairs + queued) = steps + start;
        *(short_list *)(queue.owners + queued) = (short_list){0} + word;
        queued += len;
        if (queued > QUEUE_PAIRS) {
            count_queued(tally, &queue, queued);
            queued = 0;
        }
    }
    count_queued(tally, &queue, queued);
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
