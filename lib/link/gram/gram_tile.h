// Adds up a query's postings over one tile of names, and gives up early on lines that fall short.
#pragma once

#include "link/gram/gram_query.h"
#include "simd/mark_kernels.h"
#include "simd/tally_kernels.h"

struct tile_kernels {
    const struct tally_kernels *adding;
    const struct mark_kernels *marking;
};

// The tally's lines and their needs are set. Unless the tile follows the query's last one, set
// `lists_in_place` to false first.
void gram_tile_count(struct tally *tally, struct tile_kernels kernels, struct gram_query *query,
                     size_t first_line);
// The weighted dot product for a name of the tile just counted, given its counter; or any smaller
// number if that is below `least`.
double gram_tile_dot(const struct gram_query *query, uint32_t name, uint32_t units, double least);
