// A radix sort, most significant byte first, of each name's length in code points and then its
// bytes.
#include "link/terms/tie_order.h"

#include "base/alloc.h"
#include "run/threads.h"

enum {
    KEY_BYTES = sizeof(uint64_t),
    LENGTH_BYTES = 3,
    INSERTION_SORT_MOST = 32,
    KEYS_AT_ONCE = 1 << 14
};

// Holds the eight bytes being sorted on, so that most steps never read the name.
struct __attribute__((packed)) entry {
    uint64_t key;
    uint32_t item;
};

// Entries still to be sorted, whose keys reach to byte `key_end` of their names.
struct range {
    size_t first, count, key_end;
};

struct sorting {
    const char *items;
    size_t item_size, count;
    struct entry *entries, *spare;
    ARRAY(struct range) ranges;
};

static struct span name_of(const struct sorting *sorting, uint32_t item)
{
    return *(const struct span *)(const void *)(sorting->items + item * sorting->item_size);
}

// Eight bytes as a number that sorts as they do, with zeros past the end.
static uint64_t key_at(struct span name, size_t at)
{
    uint64_t word;
    at = MIN(at, name.len);
    memcpy(&word, name.data + at, sizeof word);
    size_t used = name.len - at;
    return __builtin_bswap64(used >= KEY_BYTES ? word : word & (((uint64_t)1 << 8 * used) - 1));
}

static bool precedes(const struct sorting *sorting, struct entry a, struct entry b)
{
    if (a.key != b.key)
        return a.key < b.key;
    return span_compare(name_of(sorting, a.item), name_of(sorting, b.item)) < 0;
}

static void insertion_sort(const struct sorting *sorting, struct entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && precedes(sorting, entry, entries[at - 1]); at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

// Deals the entries by one byte of their keys.
static void deal(struct sorting *sorting, struct range range, unsigned shift)
{
    struct entry *entries = sorting->entries + range.first, *spare = sorting->spare + range.first;
    uint32_t next[UINT8_MAX + 1] = {0};
    for (size_t i = 0; i < range.count; i++)
        next[entries[i].key >> shift & UINT8_MAX]++;
    for (uint32_t byte = 0, start = 0; start < range.count; byte++) {
        uint32_t count = next[byte];
        if (count > 1)
            ARRAY_PUSH(sorting->ranges, (struct range){range.first + start, count, range.key_end});
        next[byte] = start;
        start += count;
    }
    for (size_t i = 0; i < range.count; i++)
        spare[next[entries[i].key >> shift & UINT8_MAX]++] = entries[i];
    memcpy(entries, spare, range.count * sizeof *entries);
}

static void sort_range(struct sorting *sorting, struct range range)
{
    struct entry *entries = sorting->entries + range.first;
    uint64_t differing = 0;
    for (;; range.key_end += KEY_BYTES) {
        for (size_t i = 1; i < range.count; i++)
            differing |= entries[i].key ^ entries[0].key;
        if (differing)
            break;
        if (!(entries[0].key & UINT8_MAX))
            return; // the names have ended, so they are equal
        for (size_t i = 0; i < range.count; i++)
            entries[i].key = key_at(name_of(sorting, entries[i].item), range.key_end);
    }
    if (range.count <= INSERTION_SORT_MOST)
        insertion_sort(sorting, entries, range.count);
    else
        deal(sorting, range, (63U - (unsigned)__builtin_clzll(differing)) / 8 * 8);
}

static void set_keys(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct sorting *sorting = context;
    size_t first = number * KEYS_AT_ONCE, end = MIN(first + KEYS_AT_ONCE, sorting->count);
    for (uint32_t item = (uint32_t)first; item < end; item++) {
        struct span name = name_of(sorting, item);
        uint64_t length = span_code_points(name);
        sorting->entries[item] = (struct entry){
            length << 8 * (KEY_BYTES - LENGTH_BYTES) | key_at(name, 0) >> 8 * LENGTH_BYTES, item};
    }
}

// Sorts one of the ranges to its end. They don't overlap, so threads share the entries.
static void finish_range(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct sorting *shared = context;
    struct sorting own = {shared->items,   shared->item_size, shared->count,
                          shared->entries, shared->spare,     {0}};
    ARRAY_PUSH(own.ranges, shared->ranges.items[number]);
    while (own.ranges.len)
        sort_range(&own, own.ranges.items[--own.ranges.len]);
    free(own.ranges.items);
}

uint32_t *tie_order(const void *items, size_t count, size_t item_size, size_t threads)
{
    struct sorting sorting = {
        items, item_size, count, NEW_ARRAY(struct entry, count), NEW_ARRAY(struct entry, count),
        {0}};
    parallel_for(threads, (count + KEYS_AT_ONCE - 1) / KEYS_AT_ONCE, set_keys, &sorting);
    if (count)
        sort_range(&sorting, (struct range){0, count, KEY_BYTES - LENGTH_BYTES});
    parallel_for(threads, sorting.ranges.len, finish_range, &sorting);
    uint32_t *order = (uint32_t *)(void *)sorting.spare;
    for (size_t i = 0; i < count; i++)
        order[i] = sorting.entries[i].item;
    free(sorting.entries);
    free(sorting.ranges.items);
    return order;
}
