#include "link/gram_tile.h"

enum {
    // Pruning takes about as long as adding a group, so it waits until a name must have this
    // fraction of what was added.
    PRUNE_DIVISOR = 4
};

// The first of `count` names, or the one after them, that is not below `name`.
static const uint32_t *lower_bound(const uint32_t *names, size_t count, uint32_t name)
{
    for (count++; count > 1; count -= count / 2)
        names += names[count / 2 - 1] < name ? count / 2 : 0;
    return names;
}

void gram_tile_seek(struct gram_query *query, size_t line)
{
    uint32_t name = (uint32_t)(line * LINE_NAMES);
    for (struct gram_term *list = query->lists.items, *end = list + query->lists.len; list < end;
         list++)
        list->tile_end = lower_bound(list->postings, name ? list->name_count : 0, name);
}

// The remainder keeps a list that is out of order inside the tile.
static void scatter(struct gram_term *list, uint32_t first, uint32_t end, uint8_t *bytes)
{
    const uint32_t *at = list->tile_start = list->tile_end;
    uint8_t units = (uint8_t)list->units;
    for (; at[LIST_ENDS - 1] < end; at += LIST_ENDS) {
#pragma GCC unroll 4
        for (size_t i = 0; i < LIST_ENDS; i++)
            bytes[(at[i] - first) % TILE_NAMES] += units;
    }
    for (; *at < end; at++)
        bytes[(*at - first) % TILE_NAMES] += units;
    list->tile_end = at;
}

// Adds the lists in rounds that can't overflow a byte, and returns the units that are left.
static uint64_t add_lists(struct gram_tile *tile, struct gram_query *query, size_t first_line,
                          size_t line_count)
{
    uint32_t first = (uint32_t)(first_line * LINE_NAMES);
    uint32_t end = first + (uint32_t)(line_count * LINE_NAMES);
    uint64_t rest = query->units;
    struct gram_term *list = query->lists.items, *lists_end = list + query->lists.len;
    for (bool started = false; !started || list < lists_end; started = true) {
        memset(tile->bytes, 0, line_count * LINE_NAMES);
        unsigned most = 0;
        for (; list < lists_end && most + list->units <= UINT8_MAX; list++) {
            scatter(list, first, end, tile->bytes);
            most += list->tile_end > list->tile_start ? list->units : 0;
            rest -= list->units;
        }
        if (started)
            tile->kernels->add_bytes(&tile->tally, tile->bytes);
        else
            tile->kernels->start(&tile->tally, tile->bytes, most, rest);
    }
    return rest;
}

void gram_tile_count(struct gram_tile *tile, struct gram_query *query, size_t first_line,
                     size_t line_count)
{
    static const _Alignas(LINE_BYTES) uint8_t no_names[TILE_LINES * LINE_BYTES];
    struct tally *tally = &tile->tally;
    tally->depth = query->depth;
    uint64_t rest = add_lists(tile, query, first_line, line_count), bitmap_units = rest;
    for (size_t i = 0; i < query->groups.len && tally->live_count; i++) {
        const struct row_group *group = &query->groups.items[i];
        const uint8_t *rows[TALLY_ROWS];
        for (size_t row = 0; row < TALLY_ROWS; row++)
            rows[row] = group->rows[row] ? group->rows[row] + first_line * LINE_BYTES : no_names;
        tile->kernels->add_rows(tally, rows, group->level);
        rest -= (uint64_t)group->row_count << group->level;
        uint64_t need = tally->need[tally->live[0]];
        if (rest && need > rest && (need - rest) * PRUNE_DIVISOR >= bitmap_units - rest)
            tile->kernels->prune(tally, rest);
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
