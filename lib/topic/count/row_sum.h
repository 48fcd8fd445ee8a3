// Sums one sparse row of a matrix of words by words, and gives it back in order of column.
#pragma once

#include "topic/count/counts.h"

struct row_sum {
    uint64_t *sums;    // by column
    uint32_t *columns; // those whose sum is not 0
    size_t len;
    uint64_t *marks, *marked_groups; // bitmaps, for sorting
    size_t group_words;
    uint64_t *taken;
};

struct row_sum *row_sum_new(size_t width);
// NULL is allowed.
void row_sum_free(struct row_sum *row);
// Gives the row as the pairs of `word`, which last until the next addition, and empties it.
struct pair_rows row_sum_take(struct row_sum *row, uint32_t word);

static inline void row_sum_add(struct row_sum *row, uint32_t column, uint64_t amount)
{
    uint64_t before = row->sums[column];
    row->sums[column] = before + amount;
    row->columns[row->len] = column;
    row->len += (before == 0) & (amount != 0);
}
