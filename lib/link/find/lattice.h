// A linear-chain conditional random field over a text's tokens: from their scores, how likely each
// tag and each span is.
#pragma once

#include "base/alloc.h"

// A token's place in a mention.
enum tag {
    TAG_BEGIN,
    TAG_INSIDE,
    TAG_END,
    TAG_SINGLE,
    TAG_OUTSIDE,
    TAGS
};

// A number for each tag but TAG_OUTSIDE, whose score is always 0.
typedef float tag_scores __attribute__((vector_size(16), aligned(4)));

static inline enum tag tag_in(uint32_t token, uint32_t first, uint32_t last)
{
    return last - first == 1   ? TAG_SINGLE
           : token == first    ? TAG_BEGIN
           : token + 1 == last ? TAG_END
                               : TAG_INSIDE;
}

// The forward and backward sums are scaled at each token, so that their product is a probability.
struct lattice_step {
    double odds[TAGS]; // exp of the scores, over the scale
    double forward[TAGS], backward[TAGS];
};

// One for each thread; ready when zeroed.
struct lattice {
    ARRAY(struct lattice_step) steps;
};

// A tagging's score is the sum of its tags' scores. Tags must make whole mentions.
void lattice_solve(struct lattice *lattice, const tag_scores *scores, size_t count);
// That the tokens from `first` up to `last` are one mention.
double span_probability(const struct lattice *lattice, uint32_t first, uint32_t last);

static inline double tag_probability(const struct lattice *lattice, size_t token, enum tag tag)
{
    return lattice->steps.items[token].forward[tag] * lattice->steps.items[token].backward[tag];
}
