#include "link/vector/dense_arrange.h"

#include "base/pages.h"
#include "link/vector/axes.h"
#include "run/threads.h"

enum {
    NAMES_LEAST = 1024,
    WIDTH_LEAST = 2 * STAGE_DIMS,
    WIDTH_MOST = 1024, // the axes take time as its cube
    SAMPLE_MOST = 4096,
    CELL_NAMES_MOST = 192,
    NAMES_PER_TASK = 64
};

struct sketching {
    const struct name_vectors *source;
    const uint32_t *names;
    size_t count;
    const float *axes;
    struct learnt_vector *sketches;
};

void dense_sketch(struct learnt_vector *sketch, const float *turned, size_t width)
{
    _Alignas(64) struct row row = {0};
    memcpy(row.values, turned, MIN(width, LEARNT_DIMS) * sizeof *turned);
    code_direction(sketch, &row, 0);
}

static float *unit_rows(const struct name_vectors *source, const uint32_t *names, size_t count)
{
    size_t width = row_width(source->dims);
    float *rows = alloc_aligned(count * width, sizeof *rows);
    double *vector = NEW_ARRAY(double, source->dims);
    for (size_t i = 0; i < count; i++) {
        source->write(source->context, names[i], vector);
        unit_row(vector, source->dims, rows + i * width);
    }
    free(vector);
    return rows;
}

static void sketch_names(void *context, size_t task, size_t thread)
{
    (void)thread;
    const struct sketching *sketching = context;
    size_t first = task * NAMES_PER_TASK, count = MIN(sketching->count - first, NAMES_PER_TASK);
    size_t width = row_width(sketching->source->dims), kept = MIN(width, LEARNT_DIMS);
    float *rows = unit_rows(sketching->source, sketching->names + first, count);
    float turned[NAMES_PER_TASK * LEARNT_DIMS];
    dense_kernels()->multiply(rows, sketching->axes, (struct product){count, width, kept, width},
                              turned);
    for (size_t i = 0; i < count; i++)
        dense_sketch(&sketching->sketches[first + i], turned + i * kept, kept);
    free(rows);
}

// A block belongs to the cell of its middle name, so a small cell may have none and is left out.
static void keep_cells(struct dense_index *index, const struct cells *cells,
                       const struct learnt_vector *sketches)
{
    struct cell *blocks = NEW_ARRAY(struct cell, cells->len);
    struct learnt_vector *means = NEW_ARRAY(struct learnt_vector, cells->len);
    size_t count = 0;
    for (const struct cell *cell = cells->items; cell < cells->items + cells->len; cell++) {
        uint32_t first = (cell->first + BLOCK_NAMES / 2) / BLOCK_NAMES;
        uint32_t end = (cell->first + cell->count + BLOCK_NAMES / 2) / BLOCK_NAMES;
        blocks[count] = (struct cell){first, end - first};
        cell_mean(&means[count], sketches, *cell);
        count += end > first;
    }
    index->cells = (struct section){(const char *)blocks, count * sizeof *blocks, NULL};
    index->cell_means = (struct section){(const char *)means, count * sizeof *means, NULL};
}

// The names come shuffled, so the first of them are a fair sample.
void dense_arrange(struct dense_index *index, const struct name_vectors *source, uint32_t *names,
                   size_t count, size_t threads)
{
    size_t width = row_width(source->dims);
    if (count < NAMES_LEAST || width < WIDTH_LEAST || width > WIDTH_MOST)
        return;
    float *sample = unit_rows(source, names, MIN(count, SAMPLE_MOST));
    float *axes = alloc_aligned(width * width, sizeof *axes);
    bool gains = axes_find(sample, MIN(count, SAMPLE_MOST), width, axes);
    free(sample);
    if (!gains) {
        free(axes);
        return;
    }
    index->axes = (struct section){(const char *)axes, width * width * sizeof *axes, NULL};
    struct learnt_vector *sketches = pages_new(count * sizeof *sketches);
    parallel_for(threads, (count + NAMES_PER_TASK - 1) / NAMES_PER_TASK, sketch_names,
                 &(struct sketching){source, names, count, axes, sketches});
    struct cells cells = {0};
    ARRAY_PUSH(cells, (struct cell){0, (uint32_t)count});
    cells_split(&cells, CELL_NAMES_MOST, sketches, names, threads);
    keep_cells(index, &cells, sketches);
    // Only for the order: the more alike a block's names, the more often all fail together.
    cells_split(&cells, BLOCK_NAMES, sketches, names, threads);
    free(cells.items);
    pages_free(sketches, count * sizeof *sketches);
}
