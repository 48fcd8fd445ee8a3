#include "link/coverage/coverage_table.h"

#include <math.h>
#include <stdio.h>

// The columns that describe a population, in their order.
enum {
    COVERAGE,
    MEAN,
    SD,
    FIGURES
};

void coverage_table_init(struct coverage_table *table, const struct cutoffs *cutoffs)
{
    *table = (struct coverage_table){.cutoffs = cutoffs,
                                     .sums = NEW_ARRAY(struct cutoff_sums, cutoffs_count(cutoffs))};
}

static int compare_spans(const void *a, const void *b)
{
    return span_compare(*(const struct span *)a, *(const struct span *)b);
}

// Whether an earlier mention had the same folded text and set of gold ids.
static bool is_repeated(struct coverage_table *table, const struct outcome *outcome)
{
    const struct strtab *gold = &outcome->gold->ids;
    ARRAY_RESERVE(table->sorted_ids, gold->count);
    struct span *ids = table->sorted_ids.items;
    for (uint32_t i = 0; i < gold->count; i++)
        ids[i] = strtab_key(gold, i);
    qsort(ids, gold->count, sizeof *ids, compare_spans);
    table->key.len = 0;
    for (uint32_t i = 0; i < gold->count; i++)
        buf_add_field(&table->key, ids[i], '\t');
    struct span fields = {outcome->mention.data, outcome->mention.len - 1};
    fold_name(&table->folder, span_cut_last(&fields, '\t'), &table->key);
    return !strtab_add_new(&table->distinct, buf_span(&table->key));
}

static void track_longest(struct coverage_table *table, const struct outcome *outcome)
{
    if (outcome->length > table->longest) {
        table->longest = outcome->length;
        table->in_doubt = false;
    }
    if (!outcome->length || outcome->length < table->longest || !outcome->coverable ||
        outcome->covering_rank != RANK_NEVER)
        return;
    if (!table->in_doubt || outcome->last_score > table->doubt_from)
        table->doubt_from = outcome->last_score;
    table->in_doubt = true;
}

void coverage_table_add(struct coverage_table *table, const struct outcome *outcome)
{
    track_longest(table, outcome);
    if (outcome->gold->kind != GOLD_IDS)
        return;
    int populations = is_repeated(table, outcome) ? DISTINCT_MENTIONS : POPULATIONS;
    for (int population = 0; population < populations; population++) {
        table->mentions[population]++;
        table->coverable[population] += outcome->coverable;
    }
    const struct cutoffs *cutoffs = table->cutoffs;
    for (size_t i = 0; i < cutoffs_count(cutoffs); i++) {
        struct cutoff_sums *sums = &table->sums[i];
        uint64_t kept = cutoffs->ranks.len ? MIN(outcome->length, cutoffs->ranks.items[i])
                                           : outcome->reaching[i];
        bool covered = outcome->covering_rank <= kept;
        if (covered)
            sums->reciprocal_ranks += 1 / (double)outcome->covering_rank;
        for (int population = 0; population < populations; population++) {
            sums->of[population].covered += covered;
            sums->of[population].candidates += kept;
            sums->of[population].squares += (unsigned __int128)kept * kept;
        }
    }
}

// Adds all of a row that follows its cut-off.
static void add_figures(const struct coverage_table *table, double figures[POPULATIONS][FIGURES],
                        double mrr, struct score_format format, struct buf *out)
{
    for (int population = 0; population < POPULATIONS; population++) {
        for (int figure = 0; figure < FIGURES; figure++) {
            buf_add_char(out, '\t');
            buf_add_score(out, figures[population][figure], format);
        }
    }
    buf_printf(out, "\t%ju\t%ju\t", (uintmax_t)table->mentions[ALL_MENTIONS],
               (uintmax_t)table->mentions[DISTINCT_MENTIONS]);
    buf_add_score(out, mrr, format);
    buf_add_char(out, '\n');
}

static void add_cutoff(const struct coverage_table *table, const struct cutoff_sums *sums,
                       bool known, struct score_format format, struct buf *out)
{
    double figures[POPULATIONS][FIGURES];
    for (int population = 0; population < POPULATIONS; population++) {
        unsigned __int128 count = table->mentions[population],
                          sum = sums->of[population].candidates;
        double n = known ? (double)count : NAN;
        // Whole numbers keep the variance free of cancellation.
        double spread = (double)(count * sums->of[population].squares - sum * sum);
        figures[population][COVERAGE] = (double)sums->of[population].covered / n;
        figures[population][MEAN] = (double)sum / n;
        figures[population][SD] = sqrt(spread / (n * (n - 1)));
    }
    double mrr = known ? sums->reciprocal_ranks / (double)table->mentions[ALL_MENTIONS] : NAN;
    add_figures(table, figures, mrr, format, out);
}

static void add_ceiling(const struct coverage_table *table, struct score_format format,
                        struct buf *out)
{
    double figures[POPULATIONS][FIGURES] = {{0, NAN, NAN}, {0, NAN, NAN}};
    for (int population = 0; population < POPULATIONS; population++)
        figures[population][COVERAGE] =
            (double)table->coverable[population] / (double)table->mentions[population];
    buf_add(out, SPAN("ceiling"));
    add_figures(table, figures, NAN, format, out);
}

static void note_doubt(const struct coverage_table *table, uint64_t k, double threshold)
{
    char remedy[64];
    if (k)
        snprintf(remedy, sizeof remedy, "-k %ju", (uintmax_t)k);
    else
        snprintf(remedy, sizeof remedy, "a --min below %g, and no -k", threshold);
    note("NA: a list that lacks its gold may have been cut at %ju candidate%s, the most that any "
         "has; give the generator %s",
         (uintmax_t)table->longest, table->longest == 1 ? "" : "s", remedy);
}

void coverage_table_write(const struct coverage_table *table, bool with_ceiling,
                          struct score_format format, struct buf *out)
{
    const struct cutoffs *cutoffs = table->cutoffs;
    uint64_t doubted_k = 0;
    double doubted_threshold = INFINITY;
    for (size_t i = 0; i < cutoffs->thresholds.len; i++) {
        double threshold = cutoffs->thresholds.items[i];
        bool doubted = table->in_doubt && threshold <= table->doubt_from;
        if (doubted)
            doubted_threshold = MIN(doubted_threshold, threshold);
        buf_add_real(out, threshold, THRESHOLD_DIGITS);
        add_cutoff(table, &table->sums[i], !doubted, format, out);
    }
    for (size_t i = 0; i < cutoffs->ranks.len; i++) {
        uint64_t k = cutoffs->ranks.items[i];
        if (cutoffs->fit_lists)
            k = MIN(k, MAX(table->longest, 1));
        bool doubted = table->in_doubt && k > table->longest;
        if (doubted)
            doubted_k = MAX(doubted_k, k);
        buf_add_count(out, k);
        add_cutoff(table, &table->sums[i], !doubted, format, out);
        if (cutoffs->fit_lists && k >= table->longest)
            break;
    }
    if (with_ceiling)
        add_ceiling(table, format, out);
    if (doubted_k || doubted_threshold < INFINITY)
        note_doubt(table, doubted_k, doubted_threshold);
    else if (table->mentions[DISTINCT_MENTIONS] == 1)
        note("a standard deviation needs two mentions, and there is one distinct mention");
}

void coverage_table_release(struct coverage_table *table)
{
    free(table->sums);
    strtab_release(&table->distinct);
    folder_release(&table->folder);
    buf_release(&table->key);
    free(table->sorted_ids.items);
}
