// Adds up a query's postings over one tile of names, and gives up early on lines that fall short.
#pragma once

#include "link/gram_query.h"

// Makes `line` the start of the query's next tile.
void gram_tile_seek(struct gram_query *query, size_t line);
// Counts the tile that follows the last one. The tally's lines and their needs are set.
void gram_tile_count(struct tally *tally, const struct tally_kernels *kernels,
                     struct gram_query *query, size_t first_line);
// The weighted dot product for a name of the tile just counted, given its counter; or any smaller
// number if that is below `least`.
double gram_tile_dot(const struct gram_query *query, uint32_t name, uint32_t units, double least);
