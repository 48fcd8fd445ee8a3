#include "link/vector/dense_build.h"

#include <math.h>

#include "base/pages.h"
#include "link/vector/dense_arrange.h"
#include "run/threads.h"

enum {
    BLOCKS_PER_TASK = 64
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
    block->scale = DENSE_SCALE_MOST;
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
    *index = dense_index_shape(source->name_count, source->dims,
                               (build.first_count + BLOCK_NAMES - 1) / BLOCK_NAMES);
    if (source->worth_arranging)
        dense_arrange(index, source, build.firsts, build.first_count, threads);
    if (index->axes.size) {
        build.tails = alloc_zeroed(dense_tail_bytes(index), 1);
        index->tails = (struct section){(const char *)build.tails, dense_tail_bytes(index), NULL};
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
