#include "link/vector/dense_index.h"

#include "base/pages.h"

const float *dense_turn(const struct dense_index *index, const float *rows, size_t count,
                        float *turned)
{
    if (!index->axes.size)
        return rows;
    size_t width = row_width(index->dims);
    dense_kernels()->multiply(rows, section_at(&index->axes, 0, index->axes.size),
                              (struct product){count, width, width, width}, turned);
    return turned;
}

size_t dense_tail_bytes(const struct dense_index *index)
{
    return index->block_count * code_runs(code_steps(index->dims)) * BLOCK_NAMES * sizeof(uint32_t);
}

struct dense_index dense_index_shape(uint32_t name_count, size_t dims, size_t blocks)
{
    return (struct dense_index){
        .dims = dims,
        .block_count = blocks,
        .name_count = name_count,
        .blocks.size = blocks * sizeof(struct dense_block),
        .codes.size = blocks * code_steps(dims) * BLOCK_STEP_BYTES,
        .rows.size = blocks * BLOCK_NAMES * row_width(dims) * sizeof(float),
        .twins.size = name_count * sizeof(uint32_t),
    };
}

void dense_index_release(struct dense_index *index)
{
    if (index->blocks.file)
        return;
    pages_free((void *)index->blocks.data, index->blocks.size);
    pages_free((void *)index->codes.data, index->codes.size);
    pages_free((void *)index->rows.data, index->rows.size);
    free((void *)index->twins.data);
    free((void *)index->axes.data);
    free((void *)index->tails.data);
    free((void *)index->cells.data);
    free((void *)index->cell_means.data);
}

// Turned codes have another name, so that a reader which knows of no axes can't take them as plain.
size_t dense_index_pack(const struct dense_index *index,
                        struct packed_part parts[DENSE_INDEX_PARTS])
{
    const char *codes = index->axes.size ? "emb-turned" : "emb-codes";
    parts[0] = (struct packed_part){"emb-blocks", index->blocks.data, index->blocks.size};
    parts[1] = (struct packed_part){codes, index->codes.data, index->codes.size};
    parts[2] = (struct packed_part){"emb-rows", index->rows.data, index->rows.size};
    parts[3] = (struct packed_part){"emb-twins", index->twins.data, index->twins.size};
    if (!index->axes.size)
        return 4;
    parts[4] = (struct packed_part){"emb-axes", index->axes.data, index->axes.size};
    parts[5] = (struct packed_part){"emb-tails", index->tails.data, index->tails.size};
    parts[6] = (struct packed_part){"emb-cells", index->cells.data, index->cells.size};
    parts[7] =
        (struct packed_part){"emb-cell-means", index->cell_means.data, index->cell_means.size};
    return DENSE_INDEX_PARTS;
}

static void find_section(struct section *section, const struct packed *file, const char *name)
{
    size_t expected = section->size;
    *section = packed_section(file, name);
    if (section->size != expected)
        packed_fail(file, "the vectors don't fit the names");
}

void dense_index_unpack(struct dense_index *index, const struct packed *file, uint32_t name_count,
                        size_t dims)
{
    size_t blocks = packed_section(file, "emb-blocks").size / sizeof(struct dense_block);
    *index = dense_index_shape(name_count, dims, MAX(blocks, 1));
    find_section(&index->twins, file, "emb-twins");
    find_section(&index->blocks, file, "emb-blocks");
    find_section(&index->rows, file, "emb-rows");
    bool is_arranged = packed_has(file, "emb-axes");
    find_section(&index->codes, file, is_arranged ? "emb-turned" : "emb-codes");
    if (!is_arranged)
        return;
    index->axes.size = row_width(dims) * row_width(dims) * sizeof(float);
    index->tails.size = dense_tail_bytes(index);
    find_section(&index->axes, file, "emb-axes");
    find_section(&index->tails, file, "emb-tails");
    index->cells = packed_section(file, "emb-cells");
    index->cell_means = packed_section(file, "emb-cell-means");
}

const struct dense_block *dense_block_at(const struct dense_index *index, size_t number)
{
    const struct dense_block *block = SECTION_ITEMS(&index->blocks, struct dense_block, number, 1);
    if (index->blocks.file && !(block->scale > 0 && block->scale <= DENSE_SCALE_MOST &&
                                block->error >= 0 && block->error <= DENSE_SCALE_MOST))
        packed_fail(index->blocks.file, "a scale is out of range");
    return block;
}
