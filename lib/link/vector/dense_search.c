#include "link/vector/dense_search.h"

#include <math.h>

#include "link/vector/dense_arrange.h"

enum {
    PAIRS_MOST = DENSE_QUERIES_MOST * BLOCK_NAMES,
    SHORT_LIST_MOST = 32,
    SEED_NAMES = 160 // looked at for a guess, besides a few for each hit wanted
};

// A query in progress. Its hits pile up unsorted in `best`, and are cut back now and then.
struct lane {
    struct topk *best;
    struct concept_cut *cut; // or NULL
    size_t with_twins;       // with a cut: the hits whose twins have been added
    double min;
    double inverse_length;
    float scale, error;
    size_t hits_most; // before they are cut back
    bool guessed;     // the floor may be too high
};

// What passed the filter in a block.
struct passed {
    size_t block, count;
    uint32_t names; // a bit for each that is in a pair
    struct dense_pair pairs[PAIRS_MOST + 1];
};

struct dense_search {
    const struct dense_index *index;
    const struct dense_kernels *kernels;
    size_t width;
    struct lane lanes[DENSE_QUERIES_MOST];
    struct coded_queries coded;
    float margin;
    float *rows, *turned;
    struct topk cells, estimates;
    int8_t *codes;
    struct passed passed[2]; // of even and odd blocks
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
    search->turned = alloc_aligned(DENSE_QUERIES_MOST * search->width, sizeof(float));
    search->coded.tails = NEW_ARRAY(uint32_t, DENSE_QUERIES_MOST * code_runs(search->coded.steps));
    // Each turned value may be off by width * 2^-24, in the query and in the name.
    float width = (float)search->width;
    search->margin = FLOAT_MARGIN + (index->axes.size ? width * sqrtf(width) * 0x1p-23F : 0);
    search->codes = NEW_ARRAY(int8_t, search->width);
    return search;
}

void dense_search_free(struct dense_search *search)
{
    free(search->coded.words);
    free(search->coded.tails);
    free(search->rows);
    free(search->turned);
    topk_release(&search->cells);
    topk_release(&search->estimates);
    free(search->codes);
    free(search->firsts.items);
    free(search);
}

static void set_floor(struct dense_search *search, size_t query, double floor)
{
    const struct lane *lane = &search->lanes[query];
    lane->best->floor = floor;
    float cosine = (float)fmin(fmax(floor, -2), 2);
    search->coded.bar[query] = lane->scale * (cosine - search->margin) - lane->error;
}

static void start_lane(struct dense_search *search, size_t query, const float *turned)
{
    struct lane *lane = &search->lanes[query];
    size_t steps = search->coded.steps, k = MIN(lane->best->k, search->index->name_count);
    struct code_target to = {search->codes, STEP_DIMS, 0, search->coded.tails + query,
                             DENSE_QUERIES_MOST};
    lane->scale = code_scale(turned, steps);
    struct code_lengths lengths = code_row(turned, steps, lane->scale, to);
    lane->error = lengths.error;
    lane->guessed = false;
    // A short list is cheap to sort, and a floor that rises sooner stops the filter sooner.
    lane->hits_most = k + 1 + (k <= SHORT_LIST_MOST && search->index->axes.size ? k / 4 : k + 64);
    if (lane->cut)
        lane->hits_most = concept_cut_pile(lane->cut);
    lane->best->hits.len = lane->with_twins = 0;
    search->coded.length[query] = lengths.codes;
    search->kernels->set_query(&search->coded, query, search->codes);
    set_floor(search, query, lane->min);
}

void dense_search_add(struct dense_search *search, const double *vector, struct topk *best,
                      struct concept_cut *cut)
{
    float *row = search->rows + search->coded.count * search->width;
    struct lane lane = {.best = best, .cut = cut, .min = best->floor};
    lane.inverse_length = unit_row(vector, search->index->dims, row);
    if (lane.inverse_length > 0)
        search->lanes[search->coded.count++] = lane;
}

// 0 if there is none.
static uint32_t next_twin(const struct dense_index *index, uint64_t name)
{
    uint32_t next = *SECTION_ITEMS(&index->twins, uint32_t, name, 1);
    return next > name ? next : 0;
}

// True if the hits stand for k concepts. Twins may be of different ones, so they are added first.
static bool cut_concepts(struct dense_search *search, size_t query)
{
    struct lane *lane = &search->lanes[query];
    struct topk *best = lane->best;
    for (size_t i = lane->with_twins; i < best->hits.len; i++) {
        struct hit twin = {best->hits.items[i].score,
                           next_twin(search->index, best->hits.items[i].id)};
        if (twin.id)
            ARRAY_PUSH(best->hits, twin);
    }
    bool is_full = concept_cut_hits(lane->cut, best);
    lane->with_twins = best->hits.len;
    set_floor(search, query, best->floor);
    return is_full;
}

// Raises the floor to the score at this rank, if there is one, and drops all but the top k.
static void raise_floor(struct dense_search *search, size_t query, size_t rank)
{
    struct lane *lane = &search->lanes[query];
    struct topk *best = lane->best;
    if (lane->cut)
        cut_concepts(search, query);
    if (lane->cut || best->hits.len < rank)
        return;
    topk_sort(best);
    double floor = best->hits.items[rank - 1].score;
    best->hits.len = MIN(best->hits.len, best->k);
    while (best->hits.items[best->hits.len - 1].score < floor)
        best->hits.len--;
    lane->guessed |= rank < best->k;
    set_floor(search, query, floor);
}

static const uint8_t *codes_at(const struct dense_search *search, size_t block)
{
    size_t bytes = search->coded.steps * BLOCK_STEP_BYTES;
    return section_at(&search->index->codes, block * bytes, bytes);
}

static const float *rows_of(const struct dense_search *search, size_t block)
{
    return (const float *)search->index->rows.data + block * BLOCK_NAMES * search->width;
}

// Also starts to fetch the rows that passed.
static void filter_block(struct dense_search *search, size_t number, struct passed *passed)
{
    const struct dense_index *index = search->index;
    const struct dense_block *block = dense_block_at(index, number);
    size_t width = search->width, tails = code_runs(search->coded.steps) * BLOCK_NAMES;
    struct coded_block coded = {codes_at(search, number), NULL, block->scale, block->error};
    if (index->tails.size)
        coded.tails = SECTION_ITEMS(&index->tails, uint32_t, (number * tails), tails);
    __builtin_prefetch(&block[1].scale);
    passed->block = number;
    passed->count = search->kernels->filter(&search->coded, &coded, passed->pairs);
    passed->names = 0;
    for (size_t i = 0; i < passed->count; i++)
        passed->names |= 1U << passed->pairs[i].name;
    for (uint32_t names = passed->names; names; names &= names - 1)
        for (size_t at = 0; at < width; at += ROW_UNIT)
            __builtin_prefetch(rows_of(search, number) + (size_t)__builtin_ctz(names) * width + at,
                               0, 2);
}

static void score_passed(struct dense_search *search, struct passed *passed)
{
    const struct dense_block *block = dense_block_at(search->index, passed->block);
    size_t width = search->width, count = passed->count;
    // Only the rows that are read are checked.
    for (; passed->names; passed->names &= passed->names - 1) {
        size_t row = passed->block * BLOCK_NAMES + (size_t)__builtin_ctz(passed->names);
        SECTION_ITEMS(&search->index->rows, float, (row * width), width);
    }
    passed->count = 0;
    search->kernels->dots(search->rows, rows_of(search, passed->block), width, passed->pairs, count,
                          search->dots);
    for (size_t i = 0; i < count; i++) {
        struct dense_pair pair = passed->pairs[i];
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
        if (best->hits.len >= lane->hits_most)
            raise_floor(search, pair.query, best->k);
    }
}

// Offers the cosines that the codes alone give.
static void estimate_block(struct dense_search *search, size_t query, size_t number)
{
    const struct dense_block *block = dense_block_at(search->index, number);
    int32_t dots[BLOCK_NAMES];
    search->kernels->code_dots(&search->coded, query, codes_at(search, number), dots);
    float unit = 1 / (block->scale * search->lanes[query].scale);
    for (size_t i = 0; i < BLOCK_NAMES; i++)
        topk_offer(&search->estimates, (float)dots[i] * unit, block->names[i]);
}

// In an arranged index, guesses a floor from the kth best name in the cells nearest the query.
static void guess_from_cells(struct dense_search *search, size_t query, const float *turned)
{
    const struct dense_index *index = search->index;
    struct lane *lane = &search->lanes[query];
    size_t k = lane->cut ? concept_cut_depth(lane->cut) : lane->best->k;
    size_t cell_count = index->cells.size / sizeof(struct cell);
    if (k > index->block_count)
        return;
    // For a long list, every nth block stands for the rest, and the rank has a margin for chance.
    size_t every = lane->cut ? 1 : k / SHORT_LIST_MOST / 4 + 1,
           rank = every > 1 ? k / every * 5 / 4 : k;
    size_t blocks = (SEED_NAMES + (every > 1 ? 6 : 3) * k) / BLOCK_NAMES;
    struct learnt_vector sketch;
    dense_sketch(&sketch, turned, search->width);
    topk_start(&search->cells, blocks / 3, -INFINITY);
    cells_offer(&index->cell_means, (struct cell){0, (uint32_t)cell_count}, NULL, &sketch,
                &search->cells);
    topk_sort(&search->cells);
    topk_start(&search->estimates, lane->cut ? TOPK_ALL : rank, -2);
    for (size_t i = 0, done = 0; i < search->cells.hits.len && done < blocks; i++) {
        struct cell cell =
            *SECTION_ITEMS(&index->cells, struct cell, search->cells.hits.items[i].id, 1);
        for (size_t block = 0; block < cell.count; block++)
            if (done++ % every == 0)
                estimate_block(search, query, cell.first + block);
    }
    if (lane->cut)
        concept_cut_hits(lane->cut, &search->estimates);
    // An estimate's error has a standard deviation of about 0.4 / scale.
    double floor = search->estimates.floor - 1.5 / lane->scale;
    lane->guessed = floor > lane->min;
    if (lane->guessed)
        set_floor(search, query, floor);
}

// More of the top k than a fair sample of this share is likely to hold: a few times in 10,000.
static size_t unlikely_rank(size_t k, double share)
{
    double expected = (double)k * share;
    return (size_t)fmin(expected + 3.5 * sqrt(expected * (1 - share)) + 3, (double)k);
}

// A floor that waits for k hits rises slowly, and lets k log(names / k) of them in. So in a plain
// index, each time that the share of names seen has grown fourfold, `guess` sets it from a rank far
// short of k.
static void search_blocks(struct dense_search *search, bool guess)
{
    size_t total = search->index->block_count, done = 0;
    for (int shift = (63 - __builtin_clzll(total)) & ~1;; shift -= 2) {
        // Scoring runs a block behind, while its rows arrive.
        for (; done < total >> shift; done++) {
            filter_block(search, done, &search->passed[done % 2]);
            score_passed(search, &search->passed[(done + 1) % 2]);
        }
        score_passed(search, &search->passed[(done + 1) % 2]);
        if (done == total)
            return;
        for (size_t query = 0; query < search->coded.count; query++) {
            size_t k = search->lanes[query].best->k;
            if (k < search->index->name_count || search->lanes[query].cut)
                raise_floor(search, query,
                            guess ? unlikely_rank(k, (double)done / (double)total) : k);
        }
    }
}

// True if there are k names. Each is one of the best k first twins, or follows one.
static bool cut_names(struct dense_search *search, struct topk *best)
{
    topk_sort(best);
    size_t count = best->hits.len;
    if (!count)
        return false;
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
            hit.id = next_twin(search->index, hit.id);
            if (!hit.id)
                break;
        }
    }
    if (!in_order)
        topk_sort(best);
    best->hits.len = MIN(best->hits.len, best->k);
    return best->hits.len == best->k;
}

// Keeps only the queries whose guess was too high. One with k hits is right: no better name was
// dropped.
static void finish_lanes(struct dense_search *search)
{
    size_t count = search->coded.count, width = search->width;
    search->coded.count = 0;
    for (size_t query = 0; query < count; query++) {
        struct lane lane = search->lanes[query];
        bool is_full = lane.cut ? cut_concepts(search, query) : cut_names(search, lane.best);
        if (is_full || !lane.guessed)
            continue;
        memmove(search->rows + search->coded.count * width, search->rows + query * width,
                width * sizeof(float));
        search->lanes[search->coded.count++] = lane;
    }
}

void dense_search_run(struct dense_search *search)
{
    for (bool guess = true; search->coded.count; guess = false) {
        const float *turned =
            dense_turn(search->index, search->rows, search->coded.count, search->turned);
        bool is_arranged = search->index->axes.size;
        for (size_t query = 0; query < search->coded.count; query++) {
            start_lane(search, query, turned + query * search->width);
            if (guess && is_arranged)
                guess_from_cells(search, query, turned + query * search->width);
        }
        search_blocks(search, guess && !is_arranged);
        finish_lanes(search);
    }
}
