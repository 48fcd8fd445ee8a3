// Training: from a terminology and known mentions to a linker's lexicon, vectors and weights.
#pragma once

#include "link/rank/linker.h"
#include "link/train/examples.h"

// The linker has only its terminology so far. `known` may be NULL, and so may `language`.
void linker_train(struct linker *linker, const struct known_input *known, const char *language,
                  size_t threads);

// Its first step, which fitting the built-in weights needs by itself.
struct lesson {
    const struct concepts *concepts;
    const struct known *known;
    const struct documents *documents; // may be NULL
    struct language language;
    enum learning level;  // below LEARNT_KNOWN, the known mentions serve only as examples
    size_t examples_most; // more mentions than this are sampled evenly
};

// Gives the linker all but weights of its own, and adds examples that it has not learnt from.
void linker_learn(struct linker *linker, const struct lesson *lesson, struct examples *examples,
                  size_t threads);
