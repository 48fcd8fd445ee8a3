#include "topic/heldout/doc_topics.h"

#include "topic/heldout/variational.h"

// The two best weights are so close that the rough fit may have them in the wrong order; or, after
// the precise one, that they are tied.
#define ROUGH_GAP 0.01
#define TIED_GAP 1e-9

// Whether another weight is within `gap` of the largest. `best` is the first that is.
static bool is_contested(const double *weights, size_t topics, double gap, size_t *best)
{
    double top = 0, total = 0;
    for (size_t k = 0; k < topics; k++) {
        top = MAX(top, weights[k]);
        total += weights[k];
    }
    size_t near = 0;
    for (size_t k = topics; k-- > 0;)
        if (weights[k] >= top - gap * total) {
            *best = k;
            near++;
        }
    return near > 1;
}

struct doc_topics doc_topics_fit(struct heldout *heldout, struct span tokens, bool precise,
                                 struct place at)
{
    if (!heldout_fit(heldout, tokens, at))
        return (struct doc_topics){STRTAB_NONE, NULL};
    const struct model *model = heldout->shared->model;
    size_t topics = model->topics.count, best = 0;
    double *weights = heldout->centre, total = 0;
    if (model->prior.kind == PRIOR_LOGISTIC)
        for (size_t k = 0; k < topics; k++)
            weights[k] = heldout->bag.mixture.shares[k];
    else if (precise || is_contested(weights, topics, ROUGH_GAP, &best))
        variational_refine(&heldout->bag, &model->prior, weights);
    is_contested(weights, topics, TIED_GAP, &best);

    for (size_t k = 0; k < topics; k++)
        total += weights[k];
    for (size_t k = 0; k < topics; k++)
        weights[k] /= total;
    return (struct doc_topics){model->at_position[best], weights};
}
