#include "link/vector/cells.h"

#include <math.h>

#include "run/threads.h"

// Cells come from splitting by k-means, and splitting again, so time grows as n log n.
enum {
    WAYS_MOST = 64,
    SAMPLE_PER_WAY = 64,
    ROUNDS = 6,
    COSINES_AT_ONCE = 128
};

struct clustering {
    size_t most;
    struct learnt_vector *vectors;
    uint32_t *ids;
    uint8_t *ways; // for each vector, during a split
    struct cells large;
    struct cells *pieces; // of each large cell
};

float code_direction(struct learnt_vector *coded, const struct row *row, float unseen)
{
    float length = sqrtf(learn_kernels()->dot(row, row) + unseen);
    learn_kernels()->code(coded, row, length > 0 ? UNIT_CODE / length : 0);
    return length / UNIT_CODE;
}

void cell_mean(struct learnt_vector *mean, const struct learnt_vector *vectors, struct cell cell)
{
    _Alignas(64) struct row sum = {0};
    for (size_t i = 0; i < cell.count; i++)
        learn_kernels()->add_coded(&sum, &vectors[cell.first + i], 1);
    code_direction(mean, &sum, 0);
}

static uint8_t nearest(const struct learnt_vector *vector, const struct learnt_vector *means,
                       size_t ways)
{
    float cosines[WAYS_MOST];
    learn_kernels()->cosines(vector, means, ways, cosines);
    size_t best = 0;
    for (size_t way = 1; way < ways; way++)
        best = cosines[way] > cosines[best] ? way : best;
    return (uint8_t)best;
}

// k-means on an evenly spaced sample.
static void find_means(const struct learnt_vector *vectors, size_t count,
                       struct learnt_vector *means, size_t ways)
{
    size_t sample = MIN(count, ways * SAMPLE_PER_WAY);
    for (size_t way = 0; way < ways; way++)
        means[way] = vectors[way * count / ways];
    for (int round = 0; round < ROUNDS; round++) {
        _Alignas(64) struct row sums[WAYS_MOST];
        memset(sums, 0, ways * sizeof *sums);
        for (size_t i = 0; i < sample; i++) {
            const struct learnt_vector *vector = &vectors[i * count / sample];
            learn_kernels()->add_coded(&sums[nearest(vector, means, ways)], vector, 1);
        }
        for (size_t way = 0; way < ways; way++)
            code_direction(&means[way], &sums[way], 0);
    }
}

static void swap_vectors(const struct clustering *clustering, size_t a, size_t b)
{
    struct learnt_vector vector = clustering->vectors[a];
    uint32_t id = clustering->ids[a];
    uint8_t way = clustering->ways[a];
    clustering->vectors[a] = clustering->vectors[b];
    clustering->ids[a] = clustering->ids[b];
    clustering->ways[a] = clustering->ways[b];
    clustering->vectors[b] = vector;
    clustering->ids[b] = id;
    clustering->ways[b] = way;
}

static void split_cell(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct clustering *clustering = context;
    struct cell cell = clustering->large.items[number];
    size_t ways = MIN(2 * cell.count / clustering->most + 1, WAYS_MOST);
    struct learnt_vector means[WAYS_MOST];
    find_means(clustering->vectors + cell.first, cell.count, means, ways);
    uint32_t sizes[WAYS_MOST] = {0}, next[WAYS_MOST], largest = 0;
    for (size_t i = cell.first; i < cell.first + cell.count; i++) {
        clustering->ways[i] = nearest(&clustering->vectors[i], means, ways);
        uint32_t size = ++sizes[clustering->ways[i]];
        largest = MAX(largest, size);
    }
    // Vectors that k-means can hardly part, such as equal ones, are cut in two as they lie.
    if (largest > cell.count - cell.count / 16) {
        uint32_t half = cell.count / 2;
        ARRAY_PUSH(clustering->pieces[number], (struct cell){cell.first, half});
        ARRAY_PUSH(clustering->pieces[number], (struct cell){cell.first + half, cell.count - half});
        return;
    }
    // Sort by way, in place: each swap puts a vector among its own.
    for (uint32_t way = 0, first = cell.first; way < ways; first += sizes[way++])
        next[way] = first;
    for (uint32_t way = 0, first = cell.first; way < ways; first += sizes[way++]) {
        while (next[way] < first + sizes[way]) {
            uint32_t from = next[way];
            swap_vectors(clustering, from, next[clustering->ways[from]]++);
        }
        if (sizes[way])
            ARRAY_PUSH(clustering->pieces[number], (struct cell){first, sizes[way]});
    }
}

// Sorts pieces into those that are small enough and those to be split again, and frees the list.
static void take_pieces(struct clustering *clustering, struct cells pieces, struct cells *small)
{
    for (size_t i = 0; i < pieces.len; i++) {
        struct cells *list = pieces.items[i].count > clustering->most ? &clustering->large : small;
        ARRAY_PUSH(*list, pieces.items[i]);
    }
    free(pieces.items);
}

void cells_split(struct cells *cells, size_t most, struct learnt_vector *vectors, uint32_t *ids,
                 size_t threads)
{
    size_t count = 0;
    for (size_t i = 0; i < cells->len; i++)
        count += cells->items[i].count;
    struct clustering clustering = {most, vectors, ids, .ways = NEW_ARRAY(uint8_t, count)};
    struct cells small = {0};
    take_pieces(&clustering, *cells, &small);
    for (size_t splits; (splits = clustering.large.len);) {
        clustering.pieces = NEW_ARRAY(struct cells, splits);
        parallel_for(threads, splits, split_cell, &clustering);
        clustering.large.len = 0;
        for (size_t i = 0; i < splits; i++)
            take_pieces(&clustering, clustering.pieces[i], &small);
        free(clustering.pieces);
    }
    free(clustering.large.items);
    free(clustering.ways);
    *cells = small;
}

void cells_offer(const struct section *part, struct cell run, const struct section *ids,
                 const struct learnt_vector *vector, struct topk *best)
{
    const struct learn_kernels *kernels = learn_kernels();
    for (size_t first = run.first, end = first + run.count; first < end; first += COSINES_AT_ONCE) {
        size_t length = MIN(end - first, COSINES_AT_ONCE);
        float cosines[COSINES_AT_ONCE];
        uint32_t high[COSINES_AT_ONCE];
        kernels->cosines(vector, SECTION_ITEMS(part, struct learnt_vector, first, length), length,
                         cosines);
        float bar = (float)MIN(MAX(best->floor, -2), 2) - 1e-6F;
        for (size_t i = 0, count = kernels->above(cosines, length, bar, high); i < count; i++) {
            size_t at = first + high[i];
            topk_offer(best, MIN(cosines[high[i]], 1),
                       ids ? *SECTION_ITEMS(ids, uint32_t, at, 1) : at);
        }
    }
}
