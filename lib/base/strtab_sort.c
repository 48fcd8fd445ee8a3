#include "base/strtab_sort.h"

struct sort_key {
    uint64_t start; // the first bytes, as a number that sorts as they do
    uint32_t id;
};

uint32_t *strtab_add_all(struct strtab *table, const struct strtab *more)
{
    uint32_t *numbers = NEW_ARRAY(uint32_t, more->count);
    for (uint32_t id = 0; id < more->count; id++)
        numbers[id] = strtab_add(table, strtab_key(more, id));
    return numbers;
}

static uint64_t start_of(struct span key)
{
    uint64_t start = 0;
    for (size_t i = 0; i < sizeof start; i++)
        start = start << 8 | (i < key.len ? (uint8_t)key.data[i] : 0);
    return start;
}

static inline bool precedes(const struct strtab *table, const struct sort_key *a,
                            const struct sort_key *b)
{
    if (a->start == b->start)
        return span_compare(strtab_key(table, a->id), strtab_key(table, b->id)) < 0;
    return a->start < b->start;
}

// A merge sort, as qsort's calls and branches would take most of the time.
static void merge_runs(const struct strtab *table, const struct sort_key *from, size_t count,
                       size_t run, struct sort_key *to)
{
    for (size_t start = 0; start < count; start += 2 * run) {
        const struct sort_key *a = from + start, *a_end = from + MIN(start + run, count);
        const struct sort_key *b = a_end, *b_end = from + MIN(start + 2 * run, count);
        while (a < a_end && b < b_end) {
            bool takes_b = precedes(table, b, a);
            *to++ = *(takes_b ? b : a);
            a += !takes_b;
            b += takes_b;
        }
        while (a < a_end)
            *to++ = *a++;
        while (b < b_end)
            *to++ = *b++;
    }
}

uint32_t *strtab_sorted_copy(const struct strtab *table, struct strtab *sorted)
{
    size_t count = table->count;
    struct sort_key *both = NEW_ARRAY(struct sort_key, 2 * count), *entries = both;
    for (uint32_t id = 0; id < count; id++)
        entries[id] = (struct sort_key){start_of(strtab_key(table, id)), id};
    for (size_t run = 1; run < count; run *= 2) {
        struct sort_key *merged = entries == both ? both + count : both;
        merge_runs(table, entries, count, run, merged);
        entries = merged;
    }
    uint32_t *rank = NEW_ARRAY(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        rank[entries[i].id] = strtab_add(sorted, strtab_key(table, entries[i].id));
    free(both);
    return rank;
}
