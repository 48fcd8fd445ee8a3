#include "link/train/fit.h"

#include "link/train/newton.h"

struct choices {
    ARRAY(struct choice) list;
    struct feature_row *pairs; // two rows for each example, for a choice between yes and no
};

static bool has_right_row(struct rivals rivals)
{
    for (size_t i = 0; i < rivals.count; i++)
        if (rivals.rows[i].is_right)
            return true;
    return false;
}

// The row for "no" has no features.
static void add_yes_or_no(struct choices *choices, const struct feature_row *summary, bool yes,
                          double weight)
{
    struct feature_row *pair = choices->pairs + 2 * choices->list.len;
    pair[0] = (struct feature_row){.is_right = !yes};
    pair[1] = *summary;
    pair[1].is_right = yes;
    ARRAY_PUSH(choices->list, (struct choice){pair, 2, weight});
}

// The F-measure of the parts' best concepts, less that of the whole's.
static double gain_by_parts(const struct example *example, const struct decision *decision)
{
    size_t distinct = 0, right = 0;
    for (size_t i = 1; i < example->list.count; i++) {
        const struct verdict *verdict = &decision->verdicts[i], *first = &decision->verdicts[1];
        while (first < verdict &&
               (first->weight == 0 || first->summary.concept != verdict->summary.concept))
            first++;
        distinct += verdict->weight > 0 && first == verdict;
        right += verdict->weight > 0 && first == verdict && verdict->summary.is_right;
    }
    return (double)right / (double)(distinct + example->right_count) -
           decision->verdicts[0].summary.is_right / (double)(1 + example->right_count);
}

static void add_choice(struct choices *choices, enum model model, const struct example *example,
                       const struct weights *weights, struct decision *decision)
{
    struct rivals whole = example->list.readings[0];
    // Where the parts are right, the whole has no best concept to learn.
    bool is_composite = example->list.count > 1 && example->right_count > 1;
    if (model == MODEL_RANK) {
        if (!is_composite && has_right_row(whole))
            ARRAY_PUSH(choices->list, (struct choice){whole.rows, whole.count, example->weight});
    } else if (model == MODEL_FOUND) {
        if (is_composite || !whole.count)
            return;
        decide(decision, &example->list, weights);
        add_yes_or_no(choices, &decision->verdicts[0].summary, has_right_row(whole),
                      example->weight);
    } else if (example->list.count > 1 && !example->is_absent) {
        decide(decision, &example->list, weights);
        double gain = gain_by_parts(example, decision);
        if (gain != 0)
            add_yes_or_no(choices, &decision->list_summary, gain > 0, example->weight);
    }
}

void fit_weights(struct weights *weights, const struct examples *examples, double stiffness,
                 size_t threads)
{
    struct choices choices = {.pairs = NEW_ARRAY(struct feature_row, 2 * examples->list.len)};
    struct decision decision = {0};
    for (size_t model = 0; model < MODEL_COUNT; model++) {
        choices.list.len = 0;
        for (size_t i = 0; i < examples->list.len; i++)
            add_choice(&choices, model, &examples->list.items[i], weights, &decision);
        newton_fit(weights->of[model], model, choices.list.items, choices.list.len, stiffness,
                   threads);
    }
    decision_release(&decision);
    free(choices.list.items);
    free(choices.pairs);
}
