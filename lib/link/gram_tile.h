// Adds up a query's postings over one tile of names, and gives up early on lines that fall short.
#pragma once

#include "link/gram_query.h"

// Zero it on a cache line, and set `kernels`.
struct gram_tile {
    uint8_t bytes[TILE_NAMES]; // lists are summed here, and then join the tally
    struct tally tally;
    const struct tally_kernels *kernels;
};

// Makes `line` the start of the query's next tile.
void gram_tile_seek(struct gram_query *query, size_t line);
// Counts the tile that follows the last one. The tally's needs are set, and its live lines.
void gram_tile_count(struct gram_tile *tile, struct gram_query *query, size_t first_line,
                     size_t line_count);
// The weighted dot product for a name of the tile just counted, given its counter; or any smaller
// number if that is below `least`.
double gram_tile_dot(const struct gram_query *query, uint32_t name, uint32_t units, double least);
