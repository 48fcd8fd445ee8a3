#include "topic/table/ranks.h"

#include <math.h>

#include "topic/table/score_legend.h"

struct ranked_row {
    struct merit merit;
    size_t row;
};

// Below 0 if `a` comes first.
static int compare_merits(struct merit a, struct merit b)
{
    if (isnan(a.value) || isnan(b.value))
        return !!isnan(a.value) - !!isnan(b.value);
    if (a.league != b.league)
        return a.league > b.league ? -1 : 1;
    if (a.value != b.value)
        return a.value > b.value ? -1 : 1;
    return (a.unscored > b.unscored) - (a.unscored < b.unscored);
}

static int compare_rows(const void *first, const void *second)
{
    const struct ranked_row *a = first, *b = second;
    int order = compare_merits(a->merit, b->merit);
    return order ? order : (a->row > b->row) - (a->row < b->row);
}

size_t *order_of(const struct merit *merits, size_t rows)
{
    struct ranked_row *sorted = NEW_ARRAY(struct ranked_row, rows);
    for (size_t row = 0; row < rows; row++)
        sorted[row] = (struct ranked_row){merits[row], row};
    qsort(sorted, rows, sizeof *sorted, compare_rows);
    size_t *order = NEW_ARRAY(size_t, rows);
    for (size_t place = 0; place < rows; place++)
        order[place] = sorted[place].row;
    free(sorted);
    return order;
}

static void rank_league(const struct merit *merits, const size_t *order, size_t count,
                        double *ranks)
{
    for (size_t first = 0, end = 0; count > 1 && first < count; first = end) {
        while (end < count && !compare_merits(merits[order[end]], merits[order[first]]))
            end++;
        for (size_t i = first; i < end; i++)
            ranks[order[i]] = 1 - (double)(first + end - 1) / 2 / (double)(count - 1);
    }
}

double *ranks_of(const struct merit *merits, size_t rows)
{
    double *ranks = NEW_ARRAY(double, rows);
    size_t *order = order_of(merits, rows), known = 0;
    for (size_t row = 0; row < rows; row++) {
        ranks[row] = NAN;
        known += !isnan(merits[row].value);
    }
    for (size_t first = 0, end = 0; first < known; first = end) {
        while (end < known && merits[order[end]].league == merits[order[first]].league)
            end++;
        rank_league(merits, order + first, end - first, ranks);
    }
    free(order);
    return ranks;
}

double direction_of(const struct column *scores)
{
    return legend_of(scores->name)->lower_is_better ? -1 : 1;
}

struct merit *topic_merits(const struct column *scores)
{
    struct merit *merits = NEW_ARRAY(struct merit, scores->values.len);
    double direction = direction_of(scores);
    bool is_sum = legend_of(scores->name)->is_sum;
    for (size_t row = 0; row < scores->values.len; row++)
        merits[row] = (struct merit){.value = direction * scores->values.items[row],
                                     .league = is_sum ? scores->word_counts.items[row] : 0};
    return merits;
}

void rank_column(struct column *scores)
{
    struct merit *merits = topic_merits(scores);
    scores->ranks = ranks_of(merits, scores->values.len);
    free(merits);
}
