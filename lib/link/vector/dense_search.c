#include "link/vector/dense_search.h"

#include <math.h>

enum {
    PAIRS_MOST = DENSE_QUERIES_MOST * BLOCK_NAMES,
    SPARE_HITS = 64
};

// A query in progress. Its hits pile up unsorted in `best`, and are cut back now and then.
struct lane {
    struct topk *best;
    double min;
    double inverse_length;
    float scale, error;
    bool guessed; // the floor may be too high
};

struct dense_search {
    const struct dense_index *index;
    const struct dense_kernels *kernels;
    size_t width;
    struct lane lanes[DENSE_QUERIES_MOST];
    struct coded_queries coded;
    float *rows;
    int8_t *codes;
    struct dense_pair pairs[PAIRS_MOST + 1];
    float dots[PAIRS_MOST];
    ARRAY(struct hit) firsts;
};

struct dense_search *dense_search_new(const struct dense_index *index)
{
    struct dense_search *search = NEW(struct dense_search);
    search->index = index;
    search->kernels = dense_kernels();
    search->width = row_width(index->dims);
    search->coded.steps = code_steps(index->dims);
    search->coded.words =
        alloc_aligned(DENSE_QUERIES_MOST * query_words(search->coded.steps), sizeof(int32_t));
    search->rows = alloc_aligned(DENSE_QUERIES_MOST * search->width, sizeof(float));
    search->codes = NEW_ARRAY(int8_t, search->width);
    return search;
}

void dense_search_free(struct dense_search *search)
{
    free(search->coded.words);
    free(search->rows);
    free(search->codes);
    free(search->firsts.items);
    free(search);
}

static void set_floor(struct dense_search *search, size_t query, double floor)
{
    const struct lane *lane = &search->lanes[query];
    lane->best->floor = floor;
    float cosine = (float)fmin(fmax(floor, -2), 2);
    search->coded.bar[query] = lane->scale * (cosine - FLOAT_MARGIN) - lane->error;
}

// Starts the next lane, whose row is in place.
static void start_lane(struct dense_search *search, struct lane lane)
{
    size_t query = search->coded.count++, steps = search->coded.steps;
    const float *row = search->rows + query * search->width;
    lane.scale = code_scale(row, steps);
    struct code_lengths lengths = code_row(row, steps, lane.scale, 0, search->codes, STEP_DIMS);
    lane.error = lengths.error;
    lane.guessed = false;
    lane.best->hits.len = 0;
    search->lanes[query] = lane;
    search->coded.length[query] = lengths.codes;
    search->kernels->set_query(&search->coded, query, search->codes);
    set_floor(search, query, lane.min);
}

void dense_search_add(struct dense_search *search, const double *vector, struct topk *best)
{
    float *row = search->rows + search->coded.count * search->width;
    struct lane lane = {.best = best, .min = best->floor};
    lane.inverse_length = unit_row(vector, search->index->dims, row);
    if (lane.inverse_length > 0)
        start_lane(search, lane);
}

// Raises the floor to the score at this rank, if there is one, and drops what can't be in the top
// k.
static void raise_floor(struct dense_search *search, size_t query, size_t rank)
{
    struct lane *lane = &search->lanes[query];
    struct topk *best = lane->best;
    if (best->hits.len < rank)
        return;
    topk_sort(best);
    double floor = best->hits.items[rank - 1].score;
    best->hits.len = MIN(best->hits.len, best->k);
    while (best->hits.items[best->hits.len - 1].score < floor)
        best->hits.len--;
    lane->guessed |= rank < best->k;
    set_floor(search, query, floor);
}

static void search_block(struct dense_search *search, size_t number)
{
    const struct dense_index *index = search->index;
    const struct dense_block *block = dense_block_at(index, number);
    size_t code_bytes = search->coded.steps * BLOCK_STEP_BYTES;
    size_t floats = BLOCK_NAMES * search->width;
    struct coded_block coded = {section_at(&index->codes, number * code_bytes, code_bytes),
                                block->scale, block->error,
                                (const float *)index->rows.data + number * floats};
    size_t count = search->kernels->filter(&search->coded, &coded, search->pairs);
    if (!count)
        return;
    const float *rows = SECTION_ITEMS(&index->rows, float, (number * floats), floats);
    search->kernels->dots(search->rows, rows, search->width, search->pairs, count, search->dots);
    for (size_t i = 0; i < count; i++) {
        struct dense_pair pair = search->pairs[i];
        const struct lane *lane = &search->lanes[pair.query];
        struct topk *best = lane->best;
        double inverse_length = block->inverse_lengths[pair.name];
        double score = (float)(search->dots[i] * inverse_length * lane->inverse_length);
        score = score > 1 ? 1 : score < -1 ? -1 : score;
        // Whether a hit stays can't be predicted, so it is written either way.
        ARRAY_RESERVE(best->hits, best->hits.len + 1);
        best->hits.items[best->hits.len] = (struct hit){score, block->names[pair.name]};
        __builtin_prefetch(best->hits.items + best->hits.len + 4, 1);
        best->hits.len += (score >= best->floor) & (inverse_length > 0);
        if (best->hits.len > SPARE_HITS && (best->hits.len - SPARE_HITS) / 2 >= best->k)
            raise_floor(search, pair.query, best->k);
    }
}

// More of the top k than a fair sample of this share is likely to hold: a few times in 10,000.
static size_t unlikely_rank(size_t k, double share)
{
    double expected = (double)k * share;
    return (size_t)fmin(expected + 3.5 * sqrt(expected * (1 - share)) + 3, (double)k);
}

// A floor that waits for k hits rises slowly, and lets k log(names / k) of them in. So each time
// that the share of names seen has grown fourfold, `guess` sets it from a rank far short of k.
static void search_blocks(struct dense_search *search, bool guess)
{
    size_t total = search->index->block_count, done = 0;
    for (int shift = (63 - __builtin_clzll(total)) & ~1;; shift -= 2) {
        for (; done < total >> shift; done++)
            search_block(search, done);
        if (done == total)
            return;
        for (size_t query = 0; query < search->coded.count; query++) {
            size_t k = search->lanes[query].best->k;
            if (k < search->index->name_count)
                raise_floor(search, query,
                            guess ? unlikely_rank(k, (double)done / (double)total) : k);
        }
    }
}

// Each of the best k names is one of the best k first twins, or follows one.
static void add_twins(struct dense_search *search, struct topk *best)
{
    const struct section *twins = &search->index->twins;
    size_t count = best->hits.len;
    if (!count)
        return;
    ARRAY_RESERVE(search->firsts, count);
    const struct hit *firsts =
        memcpy(search->firsts.items, best->hits.items, count * sizeof *firsts);
    best->hits.len = 0;
    bool in_order = true;
    for (size_t i = 0; i < count; i++) {
        bool tied = i && firsts[i].score == firsts[i - 1].score;
        if (!tied && best->hits.len >= best->k)
            break;
        in_order &= !tied;
        struct hit hit = firsts[i];
        for (size_t taken = 0; taken < best->k; taken++) {
            ARRAY_PUSH(best->hits, hit);
            uint32_t next = *SECTION_ITEMS(twins, uint32_t, hit.id, 1);
            if (next <= hit.id)
                break;
            hit.id = next;
        }
    }
    if (!in_order)
        topk_sort(best);
    best->hits.len = MIN(best->hits.len, best->k);
}

// Keeps only the queries whose guess was too high. One with k hits is right: no better name was
// dropped.
static void finish_lanes(struct dense_search *search)
{
    size_t count = search->coded.count, width = search->width;
    search->coded.count = 0;
    for (size_t query = 0; query < count; query++) {
        struct lane lane = search->lanes[query];
        topk_sort(lane.best);
        add_twins(search, lane.best);
        if (!lane.guessed || lane.best->hits.len == lane.best->k)
            continue;
        memmove(search->rows + search->coded.count * width, search->rows + query * width,
                width * sizeof(float));
        start_lane(search, lane);
    }
}

void dense_search_run(struct dense_search *search)
{
    for (bool guess = true; search->coded.count; guess = false) {
        search_blocks(search, guess);
        finish_lanes(search);
    }
}
