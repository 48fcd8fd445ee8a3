#include "link/coverage/coverage_table.h"

#include <math.h>

enum {
    THRESHOLD_DIGITS = 15, // prints a threshold as it was typed
    DEFAULT_CUTOFFS = 21
};

// The columns that describe a population, in their order.
enum {
    COVERAGE,
    MEAN,
    SD,
    FIGURES
};

void coverage_table_init(struct coverage_table *table, const char *ks, const char *thresholds)
{
    *table = (struct coverage_table){.fits_lists = !ks && !thresholds};
    if (ks && thresholds)
        fail_usage("give the cut-offs with -k or with --min, not both");
    for (int i = 0; table->fits_lists && i <= DEFAULT_CUTOFFS; i++)
        ARRAY_PUSH(table->cutoffs,
                   (struct cutoff){.k = i < DEFAULT_CUTOFFS ? 1U << i : UINT64_MAX});
    if (!ks && !thresholds)
        return;
    for (struct span rest = span_of(ks ? ks : thresholds), item; span_split(&rest, ',', &item);) {
        struct cutoff cutoff = {0};
        double threshold = 0;
        if (ks && (!parse_count(span_trim(item), &cutoff.k) || !cutoff.k))
            fail_usage("-k takes whole numbers from 1, split by commas, not %s", quoted(item).text);
        if (!ks && !parse_real(span_trim(item), &threshold))
            fail_usage("--min takes scores split by commas, not %s", quoted(item).text);
        ARRAY_PUSH(table->cutoffs, cutoff);
        if (!ks)
            ARRAY_PUSH(table->thresholds, threshold);
    }
}

void coverage_table_add(struct coverage_table *table, const struct outcome *outcome,
                        uint64_t covering_rank, bool coverable, bool repeated)
{
    int populations = repeated ? DISTINCT_MENTIONS : POPULATIONS;
    for (int population = 0; population < populations; population++) {
        table->mentions[population]++;
        table->coverable[population] += coverable;
    }
    for (size_t i = 0; i < table->cutoffs.len; i++) {
        struct cutoff *cutoff = &table->cutoffs.items[i];
        uint64_t kept =
            table->thresholds.len ? outcome->reaching[i] : MIN(outcome->length, cutoff->k);
        if (covering_rank <= kept)
            cutoff->reciprocal_ranks += 1 / (double)covering_rank;
        for (int population = 0; population < populations; population++) {
            cutoff->sums[population].covered += covering_rank <= kept;
            cutoff->sums[population].candidates += kept;
            cutoff->sums[population].squares += (unsigned __int128)kept * kept;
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

static void add_cutoff(const struct coverage_table *table, const struct cutoff *cutoff, bool known,
                       struct score_format format, struct buf *out)
{
    double figures[POPULATIONS][FIGURES];
    for (int population = 0; population < POPULATIONS; population++) {
        unsigned __int128 count = table->mentions[population],
                          sum = cutoff->sums[population].candidates;
        double n = known ? (double)count : NAN;
        // Whole numbers keep the variance free of cancellation.
        double spread = (double)(count * cutoff->sums[population].squares - sum * sum);
        figures[population][COVERAGE] = (double)cutoff->sums[population].covered / n;
        figures[population][MEAN] = (double)sum / n;
        figures[population][SD] = sqrt(spread / (n * (n - 1)));
    }
    double mrr = known ? cutoff->reciprocal_ranks / (double)table->mentions[ALL_MENTIONS] : NAN;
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

void coverage_table_write(const struct coverage_table *table, uint64_t longest_list,
                          bool with_ceiling, struct score_format format, struct buf *out)
{
    // With no candidate at all, no list was cut, and every k covers nothing.
    uint64_t known_up_to = longest_list ? longest_list : UINT64_MAX, unknown_k = 0;
    for (size_t i = 0; i < table->cutoffs.len; i++) {
        const struct cutoff *cutoff = &table->cutoffs.items[i];
        uint64_t k = table->fits_lists ? MIN(cutoff->k, MAX(longest_list, 1)) : cutoff->k;
        if (table->thresholds.len)
            buf_add_real(out, table->thresholds.items[i], THRESHOLD_DIGITS);
        else
            buf_add_count(out, k);
        add_cutoff(table, cutoff, k <= known_up_to, format, out);
        if (k > known_up_to)
            unknown_k = MAX(unknown_k, k);
        if (table->fits_lists && k >= longest_list)
            break;
    }
    if (with_ceiling)
        add_ceiling(table, format, out);
    if (unknown_k)
        note("the longest list has %ju candidate%s, so a larger -k has no figures; give the "
             "generator -k %ju",
             (uintmax_t)longest_list, longest_list == 1 ? "" : "s", (uintmax_t)unknown_k);
    if (table->mentions[DISTINCT_MENTIONS] == 1)
        note("a standard deviation needs two mentions, and there is one distinct mention");
}

void coverage_table_release(struct coverage_table *table)
{
    free(table->cutoffs.items);
    free(table->thresholds.items);
}
