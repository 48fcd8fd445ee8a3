#include "link/learn/cells.h"

#include <math.h>

#include "run/threads.h"

// Cells come from splitting by k-means, and splitting again, so time grows as n log n.
enum {
    WAYS_MOST = 64,
    SAMPLE_PER_WAY = 64,
    ROUNDS = 6
};

struct clustering {
    struct learnt_vector *vectors;
    uint32_t *origins;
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
        _Alignas(64) struct row sums[WAYS_MOST] = {0};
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
    uint32_t origin = clustering->origins[a];
    uint8_t way = clustering->ways[a];
    clustering->vectors[a] = clustering->vectors[b];
    clustering->origins[a] = clustering->origins[b];
    clustering->ways[a] = clustering->ways[b];
    clustering->vectors[b] = vector;
    clustering->origins[b] = origin;
    clustering->ways[b] = way;
}

static void split_cell(void *context, size_t number, size_t thread)
{
    (void)thread;
    const struct clustering *clustering = context;
    struct cell cell = clustering->large.items[number];
    size_t ways = MIN(2 * cell.count / CELL_MOST + 1, WAYS_MOST);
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

struct cells cells_find(struct learnt_vector *vectors, uint32_t *origins, size_t count,
                        size_t threads)
{
    struct clustering clustering = {vectors, origins, .ways = NEW_ARRAY(uint8_t, count)};
    struct cells cells = {0};
    for (uint32_t i = 0; i < count; i++)
        origins[i] = i;
    struct cells *whole = count > SEARCHED_WHOLE_MOST ? &clustering.large : &cells;
    ARRAY_PUSH(*whole, (struct cell){0, (uint32_t)count});
    for (size_t splits; (splits = clustering.large.len);) {
        clustering.pieces = NEW_ARRAY(struct cells, splits);
        parallel_for(threads, splits, split_cell, &clustering);
        clustering.large.len = 0;
        for (struct cells *pieces = clustering.pieces; splits--; pieces++) {
            for (size_t i = 0; i < pieces->len; i++) {
                struct cells *list =
                    pieces->items[i].count > CELL_MOST ? &clustering.large : &cells;
                ARRAY_PUSH(*list, pieces->items[i]);
            }
            free(pieces->items);
        }
        free(clustering.pieces);
    }
    free(clustering.large.items);
    free(clustering.ways);
    return cells;
}
