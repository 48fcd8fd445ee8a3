// Sweeps the names a tile at a time. The score to beat gives each line a need, the least counter
// that could be a hit there, and only counters that reach it are scored.
#include "link/gram/gram_search.h"

#include <math.h>

#include "link/gram/gram_bundle.h"
#include "link/gram/gram_tile.h"

enum {
    DEEPENING = 8,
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
    struct bundle_counter bundles; // only for a bundled index
    struct topk *best;
    struct concept_cut *cut; // or NULL
    size_t depth;            // about how many names are wanted
    size_t pile;             // with a cut, the hits at which it is due
    // Those that met their need, within the tile.
    uint32_t slots[TILE_NAMES + LISTED_AT_ONCE], counts[TILE_NAMES];
};

struct gram_searcher *gram_searcher_new(const struct gram_index *index, enum gram_measure measure)
{
    struct gram_searcher *searcher = alloc_aligned(1, sizeof *searcher);
    searcher->kernels = (struct tile_kernels){tally_kernels(), mark_kernels()};
    searcher->index = index;
    searcher->measure = measure;
    searcher->pile = SIZE_MAX;
    searcher->planner = gram_planner_new(index, measure == GRAM_TFIDF);
    if (index->slot_shift)
        bundle_counter_init(&searcher->bundles, index);
    return searcher;
}

void gram_searcher_set_cut(struct gram_searcher *searcher, struct concept_cut *cut)
{
    searcher->cut = cut;
    searcher->pile = cut ? concept_cut_pile(cut) : SIZE_MAX;
}

void gram_searcher_free(struct gram_searcher *searcher)
{
    gram_query_release(&searcher->query);
    gram_planner_free(searcher->planner);
    bundle_counter_release(&searcher->bundles);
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
                     best->hits.items[0].id < first_line * gram_index_line_names(searcher->index);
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

static bool may_reach(const struct gram_searcher *searcher, uint32_t units, double norm)
{
    const struct gram_query *query = &searcher->query;
    return units * query->unit_weight + query->shortfall >= least_dot_by_norm(searcher) * norm;
}

// The need went by the line's least norm, so most names fall short by their own.
static size_t drop_by_norm(struct gram_searcher *searcher, size_t count)
{
    const struct gram_index *index = searcher->index;
    uint32_t *slots = searcher->slots, *counts = searcher->counts;
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&index->norms[slots[i]]);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[kept] = slots[i], units = counts[kept] = counts[i];
        kept += may_reach(searcher, units, index->norms[slot]);
    }
    return kept;
}

static void offer_weighted(struct gram_searcher *searcher, uint32_t name, uint32_t units)
{
    const struct gram_query *query = &searcher->query;
    double norm = searcher->index->norms[name], least = least_dot_by_norm(searcher) * norm;
    if (!may_reach(searcher, units, norm))
        return;
    double dot = gram_tile_dot(query, name, units, least);
    if (dot >= least)
        topk_offer(searcher->best, rint(dot / (query->norm * norm) * TFIDF_SCALE) / TFIDF_SCALE,
                   name);
}

// `run` moves on to the name's.
static void offer_name(struct gram_searcher *searcher, uint32_t name, uint32_t count,
                       const struct size_run **run)
{
    if (searcher->best->hits.len >= searcher->pile)
        concept_cut_hits(searcher->cut, searcher->best);
    if (searcher->measure == GRAM_TFIDF) {
        offer_weighted(searcher, name, count);
        return;
    }
    while (name >= (*run)[1].first)
        ++*run;
    topk_offer(searcher->best, score_of(searcher, count, (*run)->size), name);
}

static void offer_bundles(struct gram_searcher *searcher, size_t first_line, size_t count,
                          const struct size_run *run)
{
    const uint32_t *slots = searcher->slots;
    for (size_t i = 0; i < count; i++) {
        bundle_fetch_ahead(&searcher->bundles, slots, i, count);
        uint32_t counts[BUNDLE_NAMES], first = slots[i] * BUNDLE_NAMES;
        uint32_t need = searcher->tally.need[slots[i] / LINE_NAMES - first_line];
        for (unsigned met = bundle_count(&searcher->bundles, slots[i], need, counts); met;
             met &= met - 1) {
            unsigned place = (unsigned)__builtin_ctz(met);
            if (first + place < searcher->index->name_count)
                offer_name(searcher, first + place, counts[place], &run);
        }
    }
}

// Scores the marked slots whose counters are at most `most`.
static void offer(struct gram_searcher *searcher, size_t first_line, uint32_t most)
{
    const struct gram_index *index = searcher->index;
    uint32_t *slots = searcher->slots, *counts = searcher->counts;
    size_t marked = searcher->kernels.marking->collect(&searcher->tally, slots, counts), count = 0;
    for (size_t i = 0, end = gram_index_slots(index); i < marked; i++) {
        slots[count] = slots[i] + (uint32_t)(first_line * LINE_NAMES);
        counts[count] = counts[i];
        count += (counts[i] <= most) & (slots[count] < end); // a damaged bitmap may have more
    }
    if (searcher->measure == GRAM_TFIDF)
        count = drop_by_norm(searcher, count);
    const struct size_run *run = index->runs + index->line_runs[first_line];
    if (index->slot_shift)
        offer_bundles(searcher, first_line, count, run);
    else
        for (size_t i = 0; i < count; i++)
            offer_name(searcher, slots[i], counts[i], &run);
    if (searcher->cut && count)
        concept_cut_hits(searcher->cut, searcher->best);
}

// Where many more than k names meet their need, the k highest counters go first: their scores
// raise the need past most of the others. If they don't, many more go next.
static void offer_tile(struct gram_searcher *searcher, size_t first_line)
{
    const struct mark_kernels *marking = searcher->kernels.marking;
    struct tally *tally = &searcher->tally;
    uint32_t most = UINT32_MAX;
    for (size_t k = searcher->depth;; k *= DEEPENING) {
        marking->mark(tally, 0);
        uint32_t kth = k < TILE_NAMES ? marking->mark_highest(tally, k, 2 * k + TILE_LINES) : 0;
        offer(searcher, first_line, most);
        if (!kth)
            return;
        most = MIN(most, kth - 1);
        set_needs(searcher, first_line, tally->line_count);
    }
}

static void sweep(struct gram_searcher *searcher, size_t line, size_t end_line, size_t tile_lines)
{
    searcher->query.lists_in_place = false;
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
        searcher->query.lists_in_place = false;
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
    return run->first / gram_index_line_names(searcher->index);
}

// Before it, names are too short to score enough even if the query has all their grams.
static size_t first_useful_line(const struct gram_searcher *searcher)
{
    if (searcher->measure == GRAM_TFIDF || searcher->best->floor <= 0)
        return 0;
    return line_reaching(searcher, searcher->query.units, true);
}

// The best names are mostly about as long as the query, and finding them first prunes the rest.
static size_t promising_line(const struct gram_searcher *searcher, size_t tile_lines)
{
    size_t size = searcher->query.size, lines = gram_index_lines(searcher->index);
    size_t line =
        line_reaching(searcher, searcher->measure == GRAM_SHARED ? size : size - size / 8, false);
    return MIN(line, lines - MIN(lines, tile_lines));
}

static void sweep_all(struct gram_searcher *searcher)
{
    size_t first = first_useful_line(searcher), lines = gram_index_lines(searcher->index);
    size_t k = searcher->depth, few_lines = FIRST_TILE_LINES >> searcher->index->slot_shift;
    if (k >= searcher->index->name_count) {
        sweep(searcher, first, lines, TILE_LINES);
        return;
    }
    size_t middle = MAX(first, promising_line(searcher, few_lines));
    sweep(searcher, middle, lines, k < FIRST_TILE_LINES || searcher->cut ? few_lines : TILE_LINES);
    sweep(searcher, first_useful_line(searcher), middle, TILE_LINES);
}

void gram_search(struct gram_searcher *searcher, struct span text, struct topk *best)
{
    gram_query_set(&searcher->query, searcher->planner, text);
    if (!searcher->query.units)
        return;
    searcher->best = best;
    searcher->depth = searcher->cut ? concept_cut_depth(searcher->cut) : best->k;
    if (searcher->index->slot_shift)
        bundle_counter_set(&searcher->bundles, &searcher->query);
    sweep_all(searcher);
    if (searcher->index->slot_shift)
        bundle_counter_clear(&searcher->bundles, &searcher->query);
}
