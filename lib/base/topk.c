#include "base/topk.h"

#include <math.h>

enum {
    INSERTION_SORT_MOST = 20
};

static inline bool better(struct hit a, struct hit b)
{
    return (a.score > b.score) | ((a.score == b.score) & (a.id < b.id));
}

void topk_start(struct topk *top, size_t k, double min)
{
    top->k = k;
    top->floor = k ? min : NAN;
    top->hits.len = 0;
}

// A full list is a heap with the worst hit at its root.
static void sift_down(struct hit *heap, size_t count, size_t at, struct hit hit)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && better(heap[child], heap[child + 1]);
        if (!better(hit, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = hit;
}

void topk_insert(struct topk *top, struct hit hit)
{
    if (top->hits.len < top->k) {
        ARRAY_PUSH(top->hits, hit);
        if (top->hits.len < top->k)
            return;
        for (size_t at = top->k / 2; at-- > 0;)
            sift_down(top->hits.items, top->k, at, top->hits.items[at]);
    } else if (better(hit, top->hits.items[0])) {
        sift_down(top->hits.items, top->k, 0, hit);
    }
    top->floor = top->hits.items[0].score;
}

static void insertion_sort(struct hit *hits, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct hit hit = hits[i];
        size_t at = i;
        for (; at > 0 && better(hit, hits[at - 1]); at--)
            hits[at] = hits[at - 1];
        hits[at] = hit;
    }
}

static void merge_sort(struct hit *hits, size_t count, struct hit *spare)
{
    if (count <= INSERTION_SORT_MOST) {
        insertion_sort(hits, count);
        return;
    }
    size_t half = count / 2;
    merge_sort(hits, half, spare);
    merge_sort(hits + half, count - half, spare);
    if (better(hits[half - 1], hits[half]))
        return;
    memcpy(spare, hits, half * sizeof *hits);
    const struct hit *left = spare, *right = hits + half;
    struct hit *out = hits;
    while (left < spare + half && right < hits + count) {
        bool take_right = better(*right, *left);
        *out++ = *(take_right ? right : left);
        right += take_right;
        left += !take_right;
    }
    memcpy(out, left, (size_t)(spare + half - left) * sizeof *hits);
}

// Deals the hits into as many ranges of score as there are hits, which leaves little to compare.
static bool bucket_sort(struct topk *top)
{
    size_t count = top->hits.len;
    struct hit *hits = top->hits.items, *spare = top->spare.items;
    double high = hits[0].score, low = high;
    for (size_t i = 1; i < count; i++) {
        high = MAX(high, hits[i].score);
        low = MIN(low, hits[i].score);
    }
    double scale = (double)(count - 1) / (high - low);
    if (!isnormal(scale) || count > UINT32_MAX)
        return false;
    ARRAY_RESERVE(top->buckets, count + 1);
    uint32_t *next = memset(top->buckets.items, 0, (count + 1) * sizeof *next);
    memcpy(spare, hits, count * sizeof *hits);
    for (size_t i = 0; i < count; i++)
        next[(uint32_t)((high - spare[i].score) * scale) + 1]++;
    for (size_t i = 1; i < count; i++)
        next[i] += next[i - 1];
    for (size_t i = 0; i < count; i++)
        hits[next[(uint32_t)((high - spare[i].score) * scale)]++] = spare[i];
    for (size_t i = 0, start = 0; i < count; start = next[i++])
        if (next[i] - start > INSERTION_SORT_MOST)
            merge_sort(hits + start, next[i] - start, spare);
    insertion_sort(hits, count);
    return true;
}

static bool in_order(const struct hit *hits, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (better(hits[i], hits[i - 1]))
            return false;
    return true;
}

void topk_sort(struct topk *top)
{
    if (in_order(top->hits.items, top->hits.len))
        return;
    ARRAY_RESERVE(top->spare, top->hits.len);
    if (top->hits.len <= INSERTION_SORT_MOST || !bucket_sort(top))
        merge_sort(top->hits.items, top->hits.len, top->spare.items);
}

void topk_release(struct topk *top)
{
    free(top->hits.items);
    free(top->spare.items);
    free(top->buckets.items);
    *top = (struct topk){0};
}
