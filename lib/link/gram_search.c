// Sweeps the names a tile at a time. The score to beat gives each line a need, the least counter
// that could be a hit there, and only counters that reach it are scored.
#include "link/gram_search.h"

#include <math.h>

#include "link/gram_tile.h"

enum {
    FIRST_TILE_LINES = 32 // counted in full, since there is no score to beat yet
};

#define TFIDF_SCALE 1e12 // rounding to this hides the last bits, so that equal scores tie
#define TFIDF_SLACK 1e-9 // keeps bounds safe from that rounding

struct gram_searcher {
    struct gram_tile tile;
    const struct gram_index *index;
    enum gram_measure measure;
    struct gram_query query;
    struct topk *best;
    const struct size_run *run;                     // of the tile's first name
    uint32_t need;                                  // of that name, or of an earlier one
    uint32_t names[TILE_NAMES], counts[TILE_NAMES]; // that met their need, within the tile
};

struct gram_searcher *gram_searcher_new(const struct gram_index *index, enum gram_measure measure)
{
    struct gram_searcher *searcher = alloc_aligned(1, sizeof *searcher);
    searcher->tile.kernels = tally_kernels();
    searcher->index = index;
    searcher->measure = measure;
    return searcher;
}

void gram_searcher_free(struct gram_searcher *searcher)
{
    gram_query_release(&searcher->query);
    free(searcher);
}

// Each is one correctly rounded division of whole numbers, or the root of one. So equal scores tie,
// and a score of exactly .7 is the double that ".7" reads as.
static inline double score_of(const struct gram_searcher *searcher, uint32_t count, uint32_t size)
{
    double shared = count, ours = (double)(int64_t)searcher->query.size, theirs = size;
    switch (searcher->measure) {
    case GRAM_COSINE: {
        double root = sqrt(ours * theirs);
        bool is_rational = root == (double)(int64_t)root;
        return is_rational ? shared / root : sqrt(shared * shared / (ours * theirs));
    }
    case GRAM_DICE:
        return 2 * shared / (ours + theirs);
    case GRAM_JACCARD:
        return shared / (ours + theirs - shared);
    case GRAM_OVERLAP:
        return shared / MIN(ours, theirs);
    default:
        return shared;
    }
}

// Whether this score would keep `name`, or any later one, among the best.
static bool could_enter(const struct topk *best, double score, size_t name)
{
    if (score != best->floor)
        return score > best->floor;
    return best->hits.len < best->k || name < best->hits.items[0].id;
}

// A name's dot product must reach its norm times this.
static double least_dot_by_norm(const struct gram_searcher *searcher)
{
    return (searcher->best->floor - TFIDF_SLACK) * searcher->query.norm;
}

static void set_weighted_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    const struct gram_query *query = &searcher->query;
    double units_by_norm = MAX(least_dot_by_norm(searcher), 0) / query->unit_weight;
    double most = (double)MIN(query->units, UINT32_MAX - 1);
    for (size_t line = 0; line < count; line++) {
        double units = units_by_norm * searcher->index->least_norms[first_line + line];
        searcher->tile.tally.need[line] = units > 0 ? (uint32_t)MIN(units, most) + 1 : 1;
    }
}

// Names only grow along a sweep and the score to beat only rises, so the need never falls.
static void set_counted_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    const struct size_run *run = searcher->run;
    uint32_t need = searcher->need, *needs = searcher->tile.tally.need;
    for (size_t line = 0; line < count; line++) {
        size_t name = (first_line + line) * LINE_NAMES;
        if (line == 0 || name >= run[1].first) {
            while (name >= run[1].first)
                run++;
            while (need <= searcher->query.units &&
                   !could_enter(searcher->best, score_of(searcher, need, run->size), name))
                need++;
        }
        if (line == 0) {
            searcher->run = run;
            searcher->need = need;
        }
        needs[line] = need;
    }
}

static void set_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    if (searcher->measure == GRAM_TFIDF)
        set_weighted_needs(searcher, first_line, count);
    else
        set_counted_needs(searcher, first_line, count);
}

// Makes live the lines whose need can be met, and returns how many lines lead up to the last.
static size_t open_tile(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    set_needs(searcher, first_line, count);
    struct tally *tally = &searcher->tile.tally;
    size_t live = 0;
    for (uint32_t line = 0; line < count; line++) {
        tally->live[live] = line;
        live += tally->need[line] <= searcher->query.units;
    }
    tally->live_count = live;
    return live ? tally->live[live - 1] + 1 : 0;
}

static void offer_weighted(struct gram_searcher *searcher, uint32_t name, uint32_t units)
{
    const struct gram_query *query = &searcher->query;
    double norm = searcher->index->norms[name], least = least_dot_by_norm(searcher) * norm;
    if (units * query->unit_weight < least)
        return;
    double dot = gram_tile_dot(query, name, units, least);
    if (dot >= least)
        topk_offer(searcher->best, rint(dot / (query->norm * norm) * TFIDF_SCALE) / TFIDF_SCALE,
                   name);
}

// Scores the names whose counters meet their need and are from `least` to `most`.
static void offer(struct gram_searcher *searcher, size_t first_line, uint32_t least, uint32_t most)
{
    struct gram_tile *tile = &searcher->tile;
    uint32_t *names = searcher->names, *counts = searcher->counts;
    size_t count = tile->kernels->collect(&tile->tally, least, names, counts);
    uint32_t first = (uint32_t)(first_line * LINE_NAMES);
    while (count && first + names[count - 1] >= searcher->index->name_count)
        count--; // stray bits past the last name
    if (searcher->measure == GRAM_TFIDF) {
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(&searcher->index->norms[first + names[i]]);
        for (size_t i = 0; i < count; i++)
            if (counts[i] <= most)
                offer_weighted(searcher, first + names[i], counts[i]);
        return;
    }
    const struct size_run *run = searcher->run;
    for (size_t i = 0; i < count; i++) {
        uint32_t name = first + names[i];
        while (name >= run[1].first)
            run++;
        if (counts[i] <= most)
            topk_offer(searcher->best, score_of(searcher, counts[i], run->size), name);
    }
}

// Where many more than k names meet their need, the k highest counters go first: their scores
// raise the need past most of the others.
static void offer_tile(struct gram_searcher *searcher, size_t first_line, size_t line_count)
{
    const struct tally_kernels *kernels = searcher->tile.kernels;
    struct tally *tally = &searcher->tile.tally;
    size_t k = searcher->best->k;
    uint32_t kth = 0;
    if (k < TILE_NAMES) {
        kernels->prune(tally, 0);
        if (kernels->count(tally, 0) > 2 * k + TILE_LINES)
            for (uint32_t bit = 1U << (tally->depth - 1); bit; bit >>= 1)
                kth |= kernels->count(tally, kth | bit) >= k ? bit : 0;
    }
    offer(searcher, first_line, kth, UINT32_MAX);
    if (kth) {
        set_needs(searcher, first_line, line_count);
        offer(searcher, first_line, 0, kth - 1);
    }
}

static void sweep(struct gram_searcher *searcher, size_t line, size_t end_line, size_t tile_lines)
{
    searcher->run = searcher->index->runs;
    searcher->need = 1;
    for (bool follows_on = false; line < end_line; tile_lines = TILE_LINES) {
        size_t count = open_tile(searcher, line, MIN(tile_lines, end_line - line));
        if (!count && searcher->measure != GRAM_TFIDF)
            return;
        if (count && !follows_on)
            gram_tile_seek(&searcher->query, line);
        if (count) {
            gram_tile_count(&searcher->tile, &searcher->query, line, count);
            offer_tile(searcher, line, count);
        }
        follows_on = count;
        line += count ? count : tile_lines;
    }
}

// The line of the first name with at least `size` grams, or with enough to reach `score`.
static size_t line_reaching(const struct gram_searcher *searcher, uint64_t size, double score)
{
    const struct size_run *run = searcher->index->runs;
    for (size_t count = searcher->index->run_count + 1; count > 1; count -= count / 2) {
        uint32_t middle = run[count / 2 - 1].size;
        if (middle < size && score_of(searcher, middle, middle) < score)
            run += count / 2;
    }
    return run->first / LINE_NAMES;
}

// Before it, names are too short to score enough even if the query has all their grams.
static size_t first_useful_line(const struct gram_searcher *searcher)
{
    if (searcher->measure == GRAM_TFIDF || searcher->best->floor <= 0)
        return 0;
    return line_reaching(searcher, searcher->query.units, searcher->best->floor);
}

// The best names are mostly about as long as the query, and finding them first prunes the rest.
static size_t promising_line(const struct gram_searcher *searcher)
{
    size_t size = searcher->query.size, lines = gram_index_lines(searcher->index);
    size_t line = line_reaching(searcher, size - size / 8, INFINITY);
    return MIN(line, lines - MIN(lines, FIRST_TILE_LINES));
}

void gram_search(struct gram_searcher *searcher, struct span text, struct topk *best)
{
    gram_query_set(&searcher->query, searcher->index, text, searcher->measure == GRAM_TFIDF);
    if (!searcher->query.units)
        return;
    searcher->best = best;
    size_t first = first_useful_line(searcher), lines = gram_index_lines(searcher->index);
    if (best->k >= searcher->index->name_count) {
        sweep(searcher, first, lines, TILE_LINES);
        return;
    }
    size_t middle = MAX(first, promising_line(searcher));
    sweep(searcher, middle, lines, FIRST_TILE_LINES);
    sweep(searcher, first_useful_line(searcher), middle, TILE_LINES);
}
