#include "link/gram/gram_tile.h"

enum {
    // Pruning takes about as long as adding a group, so it waits until a name must have this
    // fraction of what was added.
    PRUNE_DIVISOR = 4,
    LIST_AHEAD = 128, // names of a list that are fetched before they are needed
    CACHE_LINE_NAMES = 16
};

// The first of `count` names, or the one after them, that is not below `name`.
static const uint32_t *lower_bound(const uint32_t *names, size_t count, uint32_t name)
{
    for (count++; count > 1; count -= count / 2)
        names += count / 2 * (names[count / 2 - 1] < name);
    return names;
}

// Puts the lists at `name`, by binary searches in step, whose cache misses overlap.
static void seek(struct gram_query *query, uint32_t name)
{
    struct gram_term *lists = query->lists.items, *end = lists + query->lists.len;
    uint32_t longest = 0;
    for (struct gram_term *list = lists; list < end; list++) {
        list->tile_end = list->postings;
        longest |= list->slot_count;
    }
    for (uint32_t step = name && longest ? 1U << (31 - __builtin_clz(longest)) : 0; step;
         step /= 2) {
        for (struct gram_term *list = lists; list < end; list++) {
            const uint32_t *last = (const uint32_t *)list->postings + list->slot_count;
            size_t ahead = MIN(step - 1, (size_t)(last - list->tile_end));
            __builtin_prefetch(list->tile_end + ahead / 2); // both of the next probes
            __builtin_prefetch(list->tile_end + ahead + step / 2);
            list->tile_end += (ahead + 1) * (list->tile_end[ahead] < name);
        }
    }
    for (struct gram_term *list = lists; list < end; list++)
        for (size_t ahead = 0; ahead < MIN(list->slot_count, LIST_AHEAD); ahead += CACHE_LINE_NAMES)
            __builtin_prefetch(list->tile_end + ahead);
}

// The remainders keep a list that is out of order inside the tile.
static void scatter(struct gram_term *list, uint32_t first, uint32_t end, uint8_t *bytes)
{
    const uint32_t *at = list->tile_start = list->tile_end;
    uint8_t units = (uint8_t)list->units;
    for (; at[LIST_ENDS - 1] < end; at += LIST_ENDS) {
        __builtin_prefetch(at + LIST_AHEAD);
#pragma GCC unroll 4
        for (size_t i = 0; i < LIST_ENDS; i++)
            bytes[(at[i] - first) % TILE_NAMES] += units;
    }
    // The last few go without a branch: a name past the tile adds nothing.
    size_t taken = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < LIST_ENDS - 1; i++) {
        size_t inside = at[i] < end;
        bytes[(at[i] - first) % TILE_NAMES] += units * inside;
        taken += inside;
    }
    list->tile_end = at + taken;
}

// Adds the lists in rounds that can't overflow a byte, and returns the units that are left.
static uint64_t add_lists(struct tally *tally, struct tile_kernels kernels,
                          struct gram_query *query, uint32_t first, uint32_t end)
{
    if (!query->lists_in_place)
        seek(query, first);
    query->lists_in_place = true;
    uint64_t rest = query->units;
    struct gram_term *list = query->lists.items, *lists_end = list + query->lists.len;
    for (bool started = false; !started || list < lists_end; started = true) {
        unsigned most = 0;
        for (; list < lists_end && most + list->units <= UINT8_MAX; list++) {
            scatter(list, first, end, tally->bytes);
            most += list->units * (list->tile_end > list->tile_start);
            rest -= list->units;
        }
        if (started)
            kernels.adding->add_bytes(tally);
        else
            kernels.adding->start(tally, most, rest);
    }
    return rest;
}

void gram_tile_count(struct tally *tally, struct tile_kernels kernels, struct gram_query *query,
                     size_t first_line)
{
    uint32_t first = (uint32_t)(first_line * LINE_NAMES);
    uint32_t end = first + (uint32_t)(tally->line_count * LINE_NAMES);
    tally->depth = query->depth;
    uint64_t rest = add_lists(tally, kernels, query, first, end), bitmap_units = rest;
    for (size_t i = 0; i < query->groups.len && tally->live_count; i++) {
        const struct row_group *group = &query->groups.items[i];
        kernels.adding->add_rows(tally, group, first_line);
        rest -= (uint64_t)group->row_count << group->level;
        uint64_t need = tally->need[tally->live[0]];
        if (rest && need > rest && (need - rest) * PRUNE_DIVISOR >= bitmap_units - rest)
            kernels.marking->mark(tally, rest);
    }
}

double gram_tile_dot(const struct gram_query *query, uint32_t name, uint32_t units, double least)
{
    size_t byte = bitmap_byte(name);
    unsigned bit = bitmap_bit(name);
    double dot = 0;
    for (size_t i = 0; i < query->bitmaps.len; i++) {
        const struct gram_term *term = &query->bitmaps.items[i];
        int has = ((const uint8_t *)term->postings)[byte] >> bit & 1;
        dot += has * term->weight;
        units -= (uint32_t)has * term->units;
    }
    // What is left of the counter came from lists.
    for (size_t i = 0; i < query->lists.len && units && dot + units * query->unit_weight >= least;
         i++) {
        const struct gram_term *term = &query->lists.items[i];
        size_t count = (size_t)(term->tile_end - term->tile_start);
        int has = *lower_bound(term->tile_start, count, name) == name;
        dot += has * term->weight;
        units -= (uint32_t)has * term->units;
    }
    return dot;
}
