#include "link/rank/decision.h"

#include <math.h>

#include "base/portable_math.h"

// By how much of a score a name that is the mention leads all that it passes over, at the least.
static const double EXACT_LEAD = 1;
// How likely a name that contradicts the mention is, at the most.
static const double CONTRARY_MOST = 0.45;

void softmax(double *scores, size_t count)
{
    double best = -INFINITY, sum = 0;
    for (size_t i = 0; i < count; i++)
        best = MAX(best, scores[i]);
    for (size_t i = 0; i < count; i++)
        sum += scores[i] = portable_exp(scores[i] - best);
    for (size_t i = 0; i < count; i++)
        scores[i] /= sum;
}

static void share_out(double *shares, struct rivals rivals, const float *weights)
{
    double best_kept = -INFINITY, best_passed = -INFINITY;
    for (size_t i = 0; i < rivals.count; i++) {
        shares[i] = weighted_sum(weights, rivals.rows[i].features);
        double *best = rivals.rows[i].features[FEATURE_PASSED_OVER] > 0 ? &best_passed : &best_kept;
        *best = MAX(*best, shares[i]);
    }
    double excess = best_passed + EXACT_LEAD - best_kept;
    for (size_t i = 0; excess > 0 && excess < INFINITY && i < rivals.count; i++)
        shares[i] -= excess * rivals.rows[i].features[FEATURE_PASSED_OVER];
    softmax(shares, rivals.count);
}

static bool is_contrary(const float *features)
{
    return features[FEATURE_OTHER_MARK] > 0 || features[FEATURE_NEGATION] > 0 ||
           features[FEATURE_OPPOSITE] > 0 || features[FEATURE_SWAPPED] > 0 ||
           features[FEATURE_CASE] == 1;
}

static struct verdict judge(double *shares, struct rivals rivals, const struct weights *weights)
{
    struct verdict verdict = {.shares = shares, .summary.concept = STRTAB_NONE};
    if (!rivals.count)
        return verdict;
    share_out(shares, rivals, weights->of[MODEL_RANK]);
    size_t best = 0;
    for (size_t i = 1; i < rivals.count; i++)
        best = shares[i] > shares[best] ? i : best;
    verdict.summary = rivals.rows[best];
    verdict.summary.features[FEATURE_BIAS] = 1;
    verdict.summary.features[FEATURE_LEAD] = (float)shares[best];
    verdict.found = logistic(weighted_sum(weights->of[MODEL_FOUND], verdict.summary.features));
    verdict.found *= is_contrary(verdict.summary.features) ? CONTRARY_MOST : 1;
    return verdict;
}

static double best_probability(const struct verdict *verdict)
{
    return verdict->found * verdict->summary.features[FEATURE_LEAD];
}

// Of a part's two readings, the bare one comes first, and must be far likelier than the other.
static size_t choose_reading(const struct decision *decision, const struct shortlist *list,
                             size_t *next)
{
    size_t first = (*next)++;
    if (*next == list->count || list->readings[*next].part != list->readings[first].part)
        return first;
    const struct verdict *bare = &decision->verdicts[first], *completed = bare + 1;
    return best_probability(bare) > 3 * best_probability(completed) ? ++*next - 2 : ++*next - 1;
}

static void weigh_parts(struct decision *decision, const struct shortlist *list,
                        const float *weights)
{
    struct verdict *whole = &decision->verdicts[0];
    decision->list_summary = whole->summary;
    float *features = decision->list_summary.features;
    features[FEATURE_BIAS] = features[FEATURE_PARTS_LEAST] = features[FEATURE_PARTS_AGREE] = 1;
    features[FEATURE_LEAD] = (float)best_probability(whole);
    struct verdict *chosen[PARTS_MOST];
    size_t parts = 0;
    for (size_t next = 1; next < list->count;)
        chosen[parts++] = &decision->verdicts[choose_reading(decision, list, &next)];
    for (size_t i = 0; i < parts; i++) {
        float probability = (float)best_probability(chosen[i]);
        features[FEATURE_PARTS_LEAST] = MIN(features[FEATURE_PARTS_LEAST], probability);
        if (chosen[i]->summary.concept != chosen[0]->summary.concept)
            features[FEATURE_PARTS_AGREE] = 0;
    }
    double is_list = logistic(weighted_sum(weights, features));
    whole->weight = 1 - is_list;
    for (size_t i = 0; i < parts; i++)
        chosen[i]->weight = is_list;
}

void decide(struct decision *decision, const struct shortlist *list, const struct weights *weights)
{
    size_t rows = 0;
    for (size_t i = 0; i < list->count; i++)
        rows += list->readings[i].count;
    ARRAY_RESERVE(decision->shares, rows);
    for (size_t i = 0, first = 0; i < list->count; first += list->readings[i++].count)
        decision->verdicts[i] = judge(decision->shares.items + first, list->readings[i], weights);
    decision->verdicts[0].weight = 1;
    if (list->count > 1)
        weigh_parts(decision, list, weights->of[MODEL_LIST]);
}

void decision_release(struct decision *decision)
{
    free(decision->shares.items);
}
