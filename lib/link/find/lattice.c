#include "link/find/lattice.h"

#include "base/portable_math.h"

static const float SCORE_MOST = 30;

void lattice_solve(struct lattice *lattice, const tag_scores *scores, size_t count)
{
    ARRAY_RESERVE(lattice->steps, count);
    lattice->steps.len = count;
    struct lattice_step *steps = lattice->steps.items;

    // Between two tokens a mention is either open or not, and that is all that the next tag needs.
    double closed = 1, open = 0;
    for (size_t i = 0; i < count; i++) {
        double *odds = steps[i].odds, *forward = steps[i].forward;
        for (int tag = 0; tag < TAG_OUTSIDE; tag++)
            odds[tag] = portable_exp(MAX(-SCORE_MOST, MIN(scores[i][tag], SCORE_MOST)));
        odds[TAG_OUTSIDE] = 1;
        if (i + 1 == count)
            odds[TAG_BEGIN] = odds[TAG_INSIDE] = 0;
        double scale = 1 / (closed * (odds[TAG_BEGIN] + odds[TAG_SINGLE] + 1) +
                            open * (odds[TAG_INSIDE] + odds[TAG_END]));
        for (int tag = 0; tag < TAGS; tag++) {
            odds[tag] *= scale;
            forward[tag] = odds[tag] * (tag == TAG_INSIDE || tag == TAG_END ? open : closed);
        }
        closed = forward[TAG_END] + forward[TAG_SINGLE] + forward[TAG_OUTSIDE];
        open = forward[TAG_BEGIN] + forward[TAG_INSIDE];
    }

    closed = 1;
    open = 0;
    for (size_t i = count; i-- > 0;) {
        double *odds = steps[i].odds, *backward = steps[i].backward;
        backward[TAG_BEGIN] = backward[TAG_INSIDE] = open;
        backward[TAG_END] = backward[TAG_SINGLE] = backward[TAG_OUTSIDE] = closed;
        double was_closed =
            odds[TAG_BEGIN] * open + (odds[TAG_SINGLE] + odds[TAG_OUTSIDE]) * closed;
        open = odds[TAG_INSIDE] * open + odds[TAG_END] * closed;
        closed = was_closed;
    }
}

double span_probability(const struct lattice *lattice, uint32_t first, uint32_t last)
{
    const struct lattice_step *steps = lattice->steps.items;
    double probability = steps[first].forward[tag_in(first, first, last)];
    for (uint32_t i = first + 1; i < last; i++)
        probability *= steps[i].odds[tag_in(i, first, last)];
    return probability * steps[last - 1].backward[TAG_END];
}
