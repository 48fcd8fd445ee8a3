// Sweeps the names a tile at a time. The score to beat gives each line a need, the least counter
// that could be a hit there, and only counters that reach it are scored.
#include "link/gram/gram_search.h"

#include <math.h>

#include "link/gram/gram_tile.h"

enum {
    FIRST_TILE_LINES = 32 // for a small k: it is counted in full, with no score to beat yet
};

#define COUNT_SLACK 1e-6 // keeps needs safe from rounding
#define TFIDF_SCALE 1e12 // rounding to this hides the last bits, so that equal scores tie
#define TFIDF_SLACK 1e-9 // keeps bounds safe from that rounding

struct gram_searcher {
    struct tally tally; // first, to lie on a cache line
    struct tile_kernels kernels;
    const struct gram_index *index;
    enum gram_measure measure;
    struct gram_planner *planner;
    struct gram_query query;
    struct topk *best;
    // Those that met their need, within the tile.
    uint32_t names[TILE_NAMES + LISTED_AT_ONCE], counts[TILE_NAMES];
};

struct gram_searcher *gram_searcher_new(const struct gram_index *index, enum gram_measure measure)
{
    struct gram_searcher *searcher = alloc_aligned(1, sizeof *searcher);
    searcher->kernels = (struct tile_kernels){tally_kernels(), mark_kernels()};
    searcher->index = index;
    searcher->measure = measure;
    searcher->planner = gram_planner_new(index, measure == GRAM_TFIDF);
    return searcher;
}

void gram_searcher_free(struct gram_searcher *searcher)
{
    gram_query_release(&searcher->query);
    gram_planner_free(searcher->planner);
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

// The inverse: the count, not always whole, that gives a name of this size the score to beat.
static double count_for_floor(const struct gram_searcher *searcher, uint32_t size)
{
    double score = MAX(searcher->best->floor, 0), ours = (double)(int64_t)searcher->query.size,
           theirs = size;
    switch (searcher->measure) {
    case GRAM_COSINE:
        return score * sqrt(ours * theirs);
    case GRAM_DICE:
        return score * (ours + theirs) / 2;
    case GRAM_JACCARD:
        return score * (ours + theirs) / (1 + score);
    case GRAM_OVERLAP:
        return score * MIN(ours, theirs);
    default:
        return score;
    }
}

// The least counter above `count`, from 1 to one more than any.
static uint32_t need_above(const struct gram_query *query, double count)
{
    double most = (double)(int64_t)MIN(query->units, UINT32_MAX - 1);
    return count > 0 ? (uint32_t)MIN(count, most) + 1 : 1;
}

// A name's dot product must reach its norm times this.
static double least_dot_by_norm(const struct gram_searcher *searcher)
{
    return (searcher->best->floor - TFIDF_SLACK) * searcher->query.norm;
}

static void set_weighted_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    const struct gram_query *query = &searcher->query;
    double units_by_norm = least_dot_by_norm(searcher) / query->unit_weight;
    double spare_units = query->shortfall / query->unit_weight;
    const double *norms = searcher->index->least_norms + first_line;
    for (size_t line = 0; line < count; line++)
        searcher->tally.need[line] = need_above(query, units_by_norm * norms[line] - spare_units);
}

// A line's first name is its shortest, and so needs the least.
static void set_counted_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    const struct topk *best = searcher->best;
    // Whole scores tie often, and a later name loses a tie.
    bool must_beat = searcher->measure == GRAM_SHARED && best->hits.len == best->k &&
                     best->hits.items[0].id < first_line * LINE_NAMES;
    double slack = must_beat ? 0 : COUNT_SLACK;
    const uint32_t *runs = searcher->index->line_runs + first_line;
    for (size_t line = 0; line < count; line++) {
        uint32_t size = searcher->index->runs[runs[line]].size;
        searcher->tally.need[line] =
            line && runs[line] == runs[line - 1]
                ? searcher->tally.need[line - 1]
                : need_above(&searcher->query, count_for_floor(searcher, size) - slack);
    }
}

// Returns how many of the lines lead up to the last whose need can be met.
static size_t set_needs(struct gram_searcher *searcher, size_t first_line, size_t count)
{
    if (searcher->measure == GRAM_TFIDF)
        set_weighted_needs(searcher, first_line, count);
    else
        set_counted_needs(searcher, first_line, count);
    while (count && searcher->tally.need[count - 1] > searcher->query.units)
        count--;
    return count;
}

// The need went by the line's least norm, so most names fall short by their own.
static size_t drop_by_norm(struct gram_searcher *searcher, uint32_t first, size_t count,
                           uint32_t most)
{
    const struct gram_query *query = &searcher->query;
    const double *norms = searcher->index->norms + first;
    uint32_t *names = searcher->names, *counts = searcher->counts;
    double dot_by_norm = least_dot_by_norm(searcher);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&norms[names[i]]);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t name = names[kept] = names[i], units = counts[kept] = counts[i];
        kept += (units * query->unit_weight + query->shortfall >= dot_by_norm * norms[name]) &
                (units <= most);
    }
    return kept;
}

static void offer_weighted(struct gram_searcher *searcher, uint32_t first, size_t count)
{
    const struct gram_query *query = &searcher->query;
    for (size_t i = 0; i < count; i++) {
        uint32_t name = first + searcher->names[i], units = searcher->counts[i];
        double norm = searcher->index->norms[name], least = least_dot_by_norm(searcher) * norm;
        if (units * query->unit_weight + query->shortfall < least)
            continue;
        double dot = gram_tile_dot(query, name, units, least);
        if (dot >= least)
            topk_offer(searcher->best, rint(dot / (query->norm * norm) * TFIDF_SCALE) / TFIDF_SCALE,
                       name);
    }
}

static void offer_counted(struct gram_searcher *searcher, uint32_t first, size_t count,
                          uint32_t most)
{
    const struct size_run *run =
        searcher->index->runs + searcher->index->line_runs[first / LINE_NAMES];
    for (size_t i = 0; i < count; i++) {
        uint32_t name = first + searcher->names[i], shared = searcher->counts[i];
        while (name >= run[1].first)
            run++;
        if (shared <= most)
            topk_offer(searcher->best, score_of(searcher, shared, run->size), name);
    }
}

// Scores the marked names whose counters are at most `most`.
static void offer(struct gram_searcher *searcher, size_t first_line, uint32_t most)
{
    size_t count =
        searcher->kernels.marking->collect(&searcher->tally, searcher->names, searcher->counts);
    uint32_t first = (uint32_t)(first_line * LINE_NAMES);
    while (count && first + searcher->names[count - 1] >= searcher->index->name_count)
        count--; // stray bits past the last name
    if (searcher->measure == GRAM_TFIDF)
        offer_weighted(searcher, first, drop_by_norm(searcher, first, count, most));
    else
        offer_counted(searcher, first, count, most);
}

// Where many more than k names meet their need, the k highest counters go first: their scores
// raise the need past most of the others.
static void offer_tile(struct gram_searcher *searcher, size_t first_line)
{
    const struct mark_kernels *marking = searcher->kernels.marking;
    struct tally *tally = &searcher->tally;
    size_t k = searcher->best->k;
    marking->mark(tally, 0);
    uint32_t kth = k < TILE_NAMES ? marking->mark_highest(tally, k, 2 * k + TILE_LINES) : 0;
    offer(searcher, first_line, UINT32_MAX);
    if (kth) {
        set_needs(searcher, first_line, tally->line_count);
        marking->mark(tally, 0);
        offer(searcher, first_line, kth - 1);
    }
}

static void sweep(struct gram_searcher *searcher, size_t line, size_t end_line, size_t tile_lines)
{
    searcher->query.lists_in_place = 0;
    for (; line < end_line; line += tile_lines, tile_lines = TILE_LINES) {
        struct tally *tally = &searcher->tally;
        tally->line_count = set_needs(searcher, line, MIN(tile_lines, end_line - line));
        if (tally->line_count) {
            gram_tile_count(tally, searcher->kernels, &searcher->query, line);
            if (tally->live_count)
                offer_tile(searcher, line);
        }
        if (tally->line_count == tile_lines)
            continue;
        if (searcher->measure != GRAM_TFIDF)
            return; // later names are longer and need more, whereas norms come in no order
        searcher->query.lists_in_place = 0;
    }
}

// The line of the first name that has at least `size` grams, or, if `or_floor`, enough of them to
// reach the score to beat.
static size_t line_reaching(const struct gram_searcher *searcher, uint64_t size, bool or_floor)
{
    const struct size_run *run = searcher->index->runs;
    for (size_t count = searcher->index->run_count + 1; count > 1; count -= count / 2) {
        uint32_t middle = run[count / 2 - 1].size;
        bool falls_short = !or_floor || middle < count_for_floor(searcher, middle) - COUNT_SLACK;
        run += count / 2 * (middle < size && falls_short);
    }
    return run->first / LINE_NAMES;
}

// Before it, names are too short to score enough even if the query has all their grams.
static size_t first_useful_line(const struct gram_searcher *searcher)
{
    if (searcher->measure == GRAM_TFIDF || searcher->best->floor <= 0)
        return 0;
    return line_reaching(searcher, searcher->query.units, true);
}

// The best names are mostly about as long as the query, and finding them first prunes the rest.
static size_t promising_line(const struct gram_searcher *searcher)
{
    size_t size = searcher->query.size, lines = gram_index_lines(searcher->index);
    size_t line =
        line_reaching(searcher, searcher->measure == GRAM_SHARED ? size : size - size / 8, false);
    return MIN(line, lines - MIN(lines, FIRST_TILE_LINES));
}

void gram_search(struct gram_searcher *searcher, struct span text, struct topk *best)
{
    gram_query_set(&searcher->query, searcher->planner, text);
    if (!searcher->query.units)
        return;
    searcher->best = best;
    size_t first = first_useful_line(searcher), lines = gram_index_lines(searcher->index);
    if (best->k >= searcher->index->name_count) {
        sweep(searcher, first, lines, TILE_LINES);
        return;
    }
    size_t middle = MAX(first, promising_line(searcher));
    sweep(searcher, middle, lines, best->k < FIRST_TILE_LINES ? FIRST_TILE_LINES : TILE_LINES);
    sweep(searcher, first_useful_line(searcher), middle, TILE_LINES);
}
