#include "topic/table/summary.h"

#include <math.h>

#include "base/number.h"
#include "topic/align/rbo.h"
#include "topic/align/stability.h"
#include "topic/align/welch.h"
#include "topic/table/comparison.h"
#include "topic/table/ranks.h"
#include "topic/table/score_legend.h"

enum {
    STABILITY_RUNS_MOST = 1000 // every pair of runs is aligned
};

struct summariser {
    struct score_table *table;
    struct topic_set words; // each topic's first top_words
    size_t runs;
    struct run_score *scores; // of each run, for the column being made
    double *scratch;          // room for a value of each topic
};

static struct column *add_column(struct summariser *work, const char *name, enum column_kind kind)
{
    return sheet_add_column(&work->table->summary, span_of(name), kind);
}

static size_t first_topic(const struct score_table *table, size_t run)
{
    return group_at(&table->topics_of_run, run).values[0];
}

static void add_model_labels(struct summariser *work)
{
    const struct score_table *table = work->table;
    for (size_t i = 0; i < table->model_labels.len; i++) {
        const struct column *label = table->model_labels.items[i];
        struct column *names = add_column(work, label->name, COLUMN_LABEL);
        for (size_t model = 0; model < table->summary.rows; model++) {
            size_t run = group_at(&table->runs_of_model, model).values[0];
            column_add_text(names, column_text(label, first_topic(table, run)));
        }
    }
}

// NaN if there is no value.
static double worst_of(const double *values, size_t count, double direction)
{
    double worst = NAN;
    for (size_t i = 0; i < count; i++)
        if (isnan(worst) || direction * values[i] < direction * worst)
            worst = values[i];
    return worst;
}

// Takes a figure of each run from the scratch memory.
static void add_run_figures(struct summariser *work, const char *name, enum column_kind kind)
{
    struct column *column = add_column(work, name, kind);
    double worst = worst_of(work->scratch, work->runs, direction_of(column));
    for (size_t run = 0; run < work->runs; run++) {
        double value = work->scratch[run];
        bool known = !isnan(value);
        work->scores[run] = (struct run_score){value, known ? value : worst, known, !known};
    }
    compare_models(work->table, work->scores, column);
    if (kind == COLUMN_COUNT) { // neither good nor bad: only the mean is kept
        free(column->ranks);
        free(column->models);
        column->ranks = NULL;
        column->models = NULL;
    }
}

// Sorts them for the mean too, so that runs with the same scores tie in any order.
static double centre_of(double *values, size_t count, bool median)
{
    if (!count)
        return NAN;
    qsort(values, count, sizeof *values, compare_doubles);
    return median ? values[(count - 1) / 2] / 2 + values[count / 2] / 2
                  : sample_of(values, count).mean;
}

static bool takes_median(const struct column *scores)
{
    for (size_t row = 0; row < scores->values.len; row++)
        if (isinf(scores->values.items[row]))
            return true;
    return legend_of(scores->name)->can_be_infinite;
}

// Ranks the topics, and tells whether all that have the score can be compared.
static bool rank_topics(struct summariser *work, struct column *scores)
{
    size_t rows = scores->values.len, fewest = SIZE_MAX, most = 0;
    while (scores->word_counts.len < work->words.topics.len)
        ARRAY_PUSH(scores->word_counts,
                   work->words.topics.items[scores->word_counts.len].word_count);
    struct merit *merits = topic_merits(scores);
    scores->ranks = ranks_of(merits, rows);
    for (size_t row = 0; row < rows; row++) {
        fewest = isnan(merits[row].value) ? fewest : MIN(fewest, merits[row].league);
        most = isnan(merits[row].value) ? most : MAX(most, merits[row].league);
    }
    free(merits);
    if (fewest < most)
        buf_printf(&work->table->caveats,
                   "%s is a sum, here over %zu to %zu words. Such sums are not comparable, so it "
                   "ranks no model, and only topics of one length.\n",
                   scores->name, fewest, most);
    return fewest >= most;
}

static void add_topic_scores(struct summariser *work, struct column *scores)
{
    bool comparable = rank_topics(work, scores), median = takes_median(scores);
    double worst = worst_of(scores->values.items, scores->values.len, direction_of(scores));
    for (size_t run = 0; run < work->runs; run++) {
        struct group topics = group_at(&work->table->topics_of_run, run);
        size_t known = 0;
        for (size_t i = 0; i < topics.len; i++)
            if (!isnan(scores->values.items[topics.values[i]]))
                work->scratch[known++] = scores->values.items[topics.values[i]];
        double shown = centre_of(work->scratch, known, median);
        // A missing score never helps.
        for (size_t i = known; i < topics.len; i++)
            work->scratch[i] = worst;
        double ranked =
            comparable && !isnan(worst) ? centre_of(work->scratch, topics.len, median) : NAN;
        work->scores[run] =
            (struct run_score){shown, ranked, (double)known, (double)(topics.len - known)};
    }
    struct column *column = add_column(work, scores->name, COLUMN_SCORE);
    column->statistic = median ? "median" : "mean";
    compare_models(work->table, work->scores, column);
}

static void add_diversity(struct summariser *work)
{
    size_t *seen_by = NEW_ARRAY(size_t, work->words.words.count); // 1 + the last run with the word
    for (size_t run = 0; run < work->runs; run++) {
        struct group topics = group_at(&work->table->topics_of_run, run);
        size_t total = 0, distinct = 0;
        for (size_t i = 0; i < topics.len; i++) {
            const struct topic_entry *topic = &work->words.topics.items[topics.values[i]];
            const uint32_t *words = topic_word_ids(&work->words, topic);
            for (size_t place = 0; place < topic->word_count; place++, total++) {
                distinct += seen_by[words[place]] != run + 1;
                seen_by[words[place]] = run + 1;
            }
        }
        work->scratch[run] = total ? (double)distinct / (double)total : NAN;
    }
    free(seen_by);
    add_run_figures(work, "diversity", COLUMN_SCORE);
}

static void add_irbo(struct summariser *work)
{
    bool lacking = false;
    for (size_t run = 0; run < work->runs; run++) {
        struct rbo_index *index =
            rbo_index_new(&work->words, group_at(&work->table->topics_of_run, run));
        work->scratch[run] = 1 - rbo_mean_within(index);
        lacking |= isnan(work->scratch[run]);
        rbo_index_free(index);
    }
    if (lacking)
        buf_add(&work->table->caveats, SPAN("A run of one topic has no pairs, and so no irbo.\n"));
    add_run_figures(work, "irbo", COLUMN_SCORE);
}

static void add_stability(struct summariser *work)
{
    struct score_table *table = work->table;
    struct column *counts = add_column(work, "runs", COLUMN_COUNT);
    struct column *column = add_column(work, "stability", COLUMN_SCORE);
    table->stability = NEW_ARRAY(double, table->topics.rows);
    size_t lone = 0, crowded = 0;
    for (size_t model = 0; model < table->summary.rows; model++) {
        struct group runs = group_at(&table->runs_of_model, model);
        lone += runs.len == 1;
        crowded += runs.len > STABILITY_RUNS_MOST;
        ARRAY_PUSH(counts->values, (double)runs.len);
        ARRAY_PUSH(column->values, runs.len == 1 || runs.len > STABILITY_RUNS_MOST
                                       ? NAN
                                       : stability_of(&work->words, &table->topics_of_run, runs,
                                                      MAX(table->threads, 1), table->stability));
    }
    for (size_t row = 0; row < table->topics.rows; row++)
        if (isnan(column->values.items[model_of_topic(table, row)]))
            table->stability[row] = NAN;
    rank_column(column);
    if (lone)
        buf_printf(&table->caveats,
                   "%zu of the models %s only one run, and so no sd, no stability and no test "
                   "against another.\n",
                   lone, lone == 1 ? "has" : "have");
    if (crowded)
        buf_printf(&table->caveats, "Stability is not computed for a model of over %d runs.\n",
                   STABILITY_RUNS_MOST);
}

// An infinite score has no deviation.
static void explain_infinite_scores(struct score_table *table)
{
    for (size_t i = 0; i < table->summary.columns.len; i++) {
        const struct column *column = table->summary.columns.items[i];
        bool infinite = false;
        for (size_t model = 0; column->models && model < table->summary.rows; model++)
            infinite |= isinf(column->values.items[model]);
        if (infinite)
            buf_printf(&table->caveats, "Where a run's %s is infinite, it has no sd and no test.\n",
                       column->name);
    }
}

void score_table_summarise(struct score_table *table)
{
    const struct sheet *topics = &table->topics;
    struct summariser work = {.table = table,
                              .runs = table->topics_of_run.count,
                              .scores = NEW_ARRAY(struct run_score, table->topics_of_run.count),
                              .scratch = NEW_ARRAY(double, topics->rows)};
    for (size_t row = 0; row < topics->rows; row++)
        topic_set_add(&work.words, SPAN(""), column_text(sheet_last_column(topics), row),
                      (struct place){0}, table->top_words);
    table->summary.rows = table->runs_of_model.count;
    add_model_labels(&work);
    for (size_t run = 0; run < work.runs; run++)
        work.scratch[run] = (double)group_at(&table->topics_of_run, run).len;
    add_run_figures(&work, "topics", COLUMN_COUNT);
    for (size_t i = 0; i < topics->columns.len; i++)
        if (topics->columns.items[i]->kind == COLUMN_SCORE)
            add_topic_scores(&work, topics->columns.items[i]);
    add_diversity(&work);
    if (table->irbo)
        add_irbo(&work);
    for (size_t i = 0; i < table->files.columns.len; i++) {
        const struct column *figure = table->files.columns.items[i];
        for (size_t run = 0; run < work.runs; run++)
            work.scratch[run] = figure->values.items[file_of_topic(table, first_topic(table, run))];
        add_run_figures(&work, figure->name, figure->kind);
    }
    if (has_several_runs(table)) {
        add_stability(&work);
        explain_infinite_scores(table);
    }
    topic_set_release(&work.words);
    free(work.scores);
    free(work.scratch);
}
