#include "link/vector/dense_index.h"

#include <math.h>

#include "base/pages.h"
#include "run/threads.h"

enum {
    BLOCKS_PER_TASK = 64,
    // No scale or error can reach this, and below it the filter's integers can't overflow.
    SCALE_MOST = 8192
};

struct build {
    const struct dense_index *index;
    const struct name_vectors *source;
    uint32_t *firsts; // the names that are not a later twin
    size_t first_count;
    uint64_t stride;
    struct dense_block *blocks;
    uint8_t *codes;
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

// Steps of the golden ratio visit every name once, and spread evenly at every stage.
static uint64_t shuffle_stride(size_t name_count)
{
    uint64_t stride = (uint64_t)((double)name_count * 0.6180339887498949);
    while (common_divisor(stride, name_count) != 1)
        stride++;
    return stride;
}

static void build_block(const struct build *build, size_t number, double *vector)
{
    const struct dense_index *index = build->index;
    size_t width = row_width(index->dims), steps = code_steps(index->dims);
    size_t first = number * BLOCK_NAMES;
    struct dense_block *block = &build->blocks[number];
    float *rows = build->rows + first * width;
    block->scale = SCALE_MOST;
    for (size_t i = 0; i < MIN(BLOCK_NAMES, build->first_count - first); i++) {
        block->names[i] = build->firsts[(first + i) * build->stride % build->first_count];
        build->source->write(build->source->context, block->names[i], vector);
        block->inverse_lengths[i] = unit_row(vector, index->dims, rows + i * width);
        if (block->inverse_lengths[i] > 0)
            block->scale = fminf(block->scale, code_scale(rows + i * width, steps));
    }
    uint8_t *codes = build->codes + number * steps * BLOCK_STEP_BYTES;
    for (size_t i = 0; i < BLOCK_NAMES; i++) {
        struct code_lengths lengths = code_row(rows + i * width, steps, block->scale, CODE_BIAS,
                                               codes + i * STEP_DIMS, BLOCK_STEP_BYTES);
        block->error = MAX(block->error, lengths.error);
    }
}

static void build_blocks(void *context, size_t task, size_t thread)
{
    (void)thread;
    const struct build *build = context;
    double *vector = NEW_ARRAY(double, build->index->dims);
    size_t end = MIN((task + 1) * BLOCKS_PER_TASK, build->index->block_count);
    for (size_t block = task * BLOCKS_PER_TASK; block < end; block++)
        build_block(build, block, vector);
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
    build->firsts = NEW_ARRAY(uint32_t, source->name_count);
    for (uint32_t name = 0; name < source->name_count; name++) {
        if (!is_later[name])
            build->firsts[build->first_count++] = name;
        is_later[source->twins[name]] = true;
    }
    free(is_later);
}

void dense_index_build(struct dense_index *index, const struct name_vectors *source, size_t threads)
{
    struct build build = {.index = index, .source = source};
    list_firsts(&build);
    *index = shape_of(source->name_count, source->dims,
                      (build.first_count + BLOCK_NAMES - 1) / BLOCK_NAMES);
    build.stride = shuffle_stride(build.first_count);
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
}

void dense_index_pack(const struct dense_index *index, struct packed_part parts[DENSE_INDEX_PARTS])
{
    parts[0] = (struct packed_part){"emb-blocks", index->blocks.data, index->blocks.size};
    parts[1] = (struct packed_part){"emb-codes", index->codes.data, index->codes.size};
    parts[2] = (struct packed_part){"emb-rows", index->rows.data, index->rows.size};
    parts[3] = (struct packed_part){"emb-twins", index->twins.data, index->twins.size};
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
    find_section(&index->codes, file, "emb-codes");
    find_section(&index->rows, file, "emb-rows");
}

const struct dense_block *dense_block_at(const struct dense_index *index, size_t number)
{
    const struct dense_block *block = SECTION_ITEMS(&index->blocks, struct dense_block, number, 1);
    if (index->blocks.file && !(block->scale > 0 && block->scale <= SCALE_MOST &&
                                block->error >= 0 && block->error <= SCALE_MOST))
        packed_fail(index->blocks.file, "a scale is out of range");
    return block;
}
