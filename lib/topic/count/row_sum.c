#include "topic/count/row_sum.h"

struct row_sum *row_sum_new(size_t width)
{
    size_t groups = width / 64 + 1, group_words = groups / 64 + 1;
    struct row_sum *row = alloc_aligned(1, sizeof *row);
    *row = (struct row_sum){
        .sums = NEW_ARRAY(uint64_t, width),
        .columns = NEW_ARRAY(uint32_t, width + 1),
        .marks = NEW_ARRAY(uint64_t, groups),
        .marked_groups = NEW_ARRAY(uint64_t, group_words),
        .group_words = group_words,
        .taken = NEW_ARRAY(uint64_t, width),
    };
    return row;
}

void row_sum_free(struct row_sum *row)
{
    if (!row)
        return;
    free(row->sums);
    free(row->columns);
    free(row->marks);
    free(row->marked_groups);
    free(row->taken);
    free(row);
}

// Marks the columns in a bitmap and reads them off; a second bitmap passes over its empty parts.
static void sort_columns(struct row_sum *row)
{
    uint32_t *out = row->columns;
    uint64_t *marks = row->marks, *marked_groups = row->marked_groups;
    for (const uint32_t *column = out, *end = out + row->len; column < end; column++) {
        marks[*column / 64] |= (uint64_t)1 << *column % 64;
        marked_groups[*column / 4096] |= (uint64_t)1 << *column / 64 % 64;
    }
    for (size_t i = 0; i < row->group_words; i++) {
        for (uint64_t groups = marked_groups[i]; groups; groups &= groups - 1) {
            size_t group = i * 64 + (size_t)__builtin_ctzll(groups);
            for (uint64_t bits = marks[group]; bits; bits &= bits - 1)
                *out++ = (uint32_t)(group * 64 + (size_t)__builtin_ctzll(bits));
            marks[group] = 0;
        }
        marked_groups[i] = 0;
    }
}

struct pair_rows row_sum_take(struct row_sum *row, uint32_t word)
{
    struct pair_rows rows = {word, row->columns, row->taken, row->len};
    if (rows.len > 1)
        sort_columns(row);
    uint64_t *sums = row->sums, *taken = row->taken;
    for (size_t i = 0; i < rows.len; i++) {
        taken[i] = sums[rows.partners[i]];
        sums[rows.partners[i]] = 0;
    }
    row->len = 0;
    return rows;
}
