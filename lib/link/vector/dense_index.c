#include "link/vector/dense_index.h"

#include <math.h>

#include "base/pages.h"
#include "link/vector/dense_arrange.h"
#include "run/threads.h"

enum {
    BLOCKS_PER_TASK = 64,
    // No scale or error can reach this, and below it the filter's integers can't overflow.
    SCALE_MOST = 8192
};

struct build {
    const struct dense_index *index;
    const struct name_vectors *source;
    uint32_t *firsts; // the names that are not a later twin, in the order of the blocks
    size_t first_count;
    struct dense_block *blocks;
    uint8_t *codes;
    uint32_t *tails;
    float *rows;
};

static uint64_t common_divisor(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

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

static size_t tail_bytes(const struct dense_index *index)
{
    return index->block_count * code_runs(code_steps(index->dims)) * BLOCK_NAMES * sizeof(uint32_t);
}

// Steps of the golden ratio visit every name once, and spread evenly at every stage.
static uint64_t shuffle_stride(size_t name_count)
{
    uint64_t stride = (uint64_t)((double)name_count * 0.6180339887498949);
    while (common_divisor(stride, name_count) != 1)
        stride++;
    return stride;
}

static void code_block(const struct build *build, size_t number, const float *rows)
{
    size_t width = row_width(build->index->dims), steps = code_steps(build->index->dims);
    struct dense_block *block = &build->blocks[number];
    block->scale = SCALE_MOST;
    for (size_t i = 0; i < BLOCK_NAMES; i++)
        if (block->inverse_lengths[i] > 0)
            block->scale = fminf(block->scale, code_scale(rows + i * width, steps));
    for (size_t i = 0; i < BLOCK_NAMES; i++) {
        struct code_target to = {build->codes + number * steps * BLOCK_STEP_BYTES + i * STEP_DIMS,
                                 BLOCK_STEP_BYTES, CODE_BIAS, NULL, BLOCK_NAMES};
        if (build->tails)
            to.tails = build->tails + number * code_runs(steps) * BLOCK_NAMES + i;
        float error = code_row(rows + i * width, steps, block->scale, to).error;
        block->error = MAX(block->error, error);
    }
}

static void build_blocks(void *context, size_t task, size_t thread)
{
    (void)thread;
    const struct build *build = context;
    const struct dense_index *index = build->index;
    size_t width = row_width(index->dims),
           end = MIN((task + 1) * BLOCKS_PER_TASK, index->block_count);
    double *vector = NEW_ARRAY(double, index->dims);
    float *turned = NEW_ARRAY(float, (BLOCK_NAMES * width));
    for (size_t number = task * BLOCKS_PER_TASK; number < end; number++) {
        size_t first = number * BLOCK_NAMES;
        struct dense_block *block = &build->blocks[number];
        float *rows = build->rows + first * width;
        for (size_t i = 0; i < MIN(BLOCK_NAMES, build->first_count - first); i++) {
            block->names[i] = build->firsts[first + i];
            build->source->write(build->source->context, block->names[i], vector);
            block->inverse_lengths[i] = unit_row(vector, index->dims, rows + i * width);
        }
        code_block(build, number, dense_turn(index, rows, BLOCK_NAMES, turned));
    }
    free(turned);
    free(vector);
}

// All but the sections' data.
static struct dense_index shape_of(uint32_t name_count, size_t dims, size_t blocks)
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

static void list_firsts(struct build *build)
{
    const struct name_vectors *source = build->source;
    bool *is_later = NEW_ARRAY(bool, source->name_count);
    uint32_t *in_order = NEW_ARRAY(uint32_t, source->name_count);
    for (uint32_t name = 0; name < source->name_count; name++) {
        if (!is_later[name])
            in_order[build->first_count++] = name;
        is_later[source->twins[name]] = true;
    }
    build->firsts = NEW_ARRAY(uint32_t, build->first_count);
    uint64_t stride = shuffle_stride(build->first_count);
    for (size_t i = 0; i < build->first_count; i++)
        build->firsts[i] = in_order[i * stride % build->first_count];
    free(in_order);
    free(is_later);
}

void dense_index_build(struct dense_index *index, const struct name_vectors *source, size_t threads)
{
    struct build build = {.index = index, .source = source};
    list_firsts(&build);
    *index = shape_of(source->name_count, source->dims,
                      (build.first_count + BLOCK_NAMES - 1) / BLOCK_NAMES);
    if (source->worth_arranging)
        dense_arrange(index, source, build.firsts, build.first_count, threads);
    if (index->axes.size) {
        build.tails = alloc_zeroed(tail_bytes(index), 1);
        index->tails = (struct section){(const char *)build.tails, tail_bytes(index), NULL};
    }
    build.blocks = pages_new(index->blocks.size);
    build.codes = pages_new(index->codes.size);
    build.rows = pages_new(index->rows.size);
    parallel_for(threads, (index->block_count + BLOCKS_PER_TASK - 1) / BLOCKS_PER_TASK,
                 build_blocks, &build);
    index->blocks.data = (const char *)build.blocks;
    index->codes.data = (const char *)build.codes;
    index->rows.data = (const char *)build.rows;
    index->twins.data = (const char *)source->twins;
    free(build.firsts);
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
    *index = shape_of(name_count, dims, MAX(blocks, 1));
    find_section(&index->twins, file, "emb-twins");
    find_section(&index->blocks, file, "emb-blocks");
    find_section(&index->rows, file, "emb-rows");
    bool is_arranged = packed_has(file, "emb-axes");
    find_section(&index->codes, file, is_arranged ? "emb-turned" : "emb-codes");
    if (!is_arranged)
        return;
    index->axes.size = row_width(dims) * row_width(dims) * sizeof(float);
    index->tails.size = tail_bytes(index);
    find_section(&index->axes, file, "emb-axes");
    find_section(&index->tails, file, "emb-tails");
    index->cells = packed_section(file, "emb-cells");
    index->cell_means = packed_section(file, "emb-cell-means");
}

const struct dense_block *dense_block_at(const struct dense_index *index, size_t number)
{
    const struct dense_block *block = SECTION_ITEMS(&index->blocks, struct dense_block, number, 1);
    if (index->blocks.file && !(block->scale > 0 && block->scale <= SCALE_MOST &&
                                block->error >= 0 && block->error <= SCALE_MOST))
        packed_fail(index->blocks.file, "a scale is out of range");
    return block;
}
