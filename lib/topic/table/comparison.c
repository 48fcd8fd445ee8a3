#include "topic/table/comparison.h"

#include <math.h>

#include "topic/align/welch.h"
#include "topic/table/ranks.h"

// Returns the sample that is ranked and tested, which is empty for a model with no score at all.
static struct sample add_model(struct column *column, const struct run_score *scores,
                               struct group runs, struct merit *merit)
{
    double *shown = NEW_ARRAY(double, 2 * runs.len), *ranked = shown + runs.len;
    double scored = 0, unscored = 0, count = (double)runs.len;
    for (size_t i = 0; i < runs.len; i++) {
        struct run_score run = scores[runs.values[i]];
        shown[i] = run.shown;
        ranked[i] = run.ranked;
        scored += run.scored;
        unscored += run.unscored;
    }
    struct sample own = sample_of(shown, runs.len);
    struct sample tested = sample_of(ranked, scored ? runs.len : 0);
    free(shown);
    column->models[column->values.len] = (struct model_score){
        .scored = scored / count, .unscored = unscored / count, .sd = sqrt(own.variance), .p = NAN};
    ARRAY_PUSH(column->values, own.mean);
    *merit = (struct merit){direction_of(column) * tested.mean, unscored / count, 0};
    return tested;
}

// Tests each model against the leader, and tells whether all differ from it.
static bool test_rivals(struct column *column, const struct sample *samples, size_t leader)
{
    size_t models = column->values.len;
    double *p = NEW_ARRAY(double, models);
    for (size_t model = 0; model < models; model++)
        p[model] = model == leader ? NAN : welch_p(samples[model], samples[leader]);
    holm_adjust(p, models);
    bool all_differ = true;
    for (size_t model = 0; model < models; model++) {
        column->models[model].p = p[model];
        if (model != leader && samples[model].count && !(p[model] < SIGNIFICANCE)) {
            column->models[model].may_be_best = true;
            all_differ = false;
        }
    }
    column->models[leader].may_be_best = !all_differ;
    free(p);
    return all_differ;
}

void compare_models(const struct score_table *table, const struct run_score *runs,
                    struct column *column)
{
    size_t models = table->runs_of_model.count;
    struct merit *merits = NEW_ARRAY(struct merit, models);
    struct sample *samples = NEW_ARRAY(struct sample, models);
    column->models = NEW_ARRAY(struct model_score, models);
    for (size_t model = 0; model < models; model++)
        samples[model] =
            add_model(column, runs, group_at(&table->runs_of_model, model), &merits[model]);
    column->ranks = ranks_of(merits, models);

    // With one run of each there is no test, and the first is the best if it stands alone.
    size_t *order = order_of(merits, models), leader = order[0];
    bool is_clear = !has_several_runs(table) || test_rivals(column, samples, leader);
    column->models[leader].is_best = is_clear && column->ranks[leader] == 1;
    free(order);
    free(merits);
    free(samples);
}
