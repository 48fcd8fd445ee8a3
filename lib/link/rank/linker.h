// The linker: ranks the concepts that a mention may stand for by all the evidence at hand.
#pragma once

#include "link/rank/decision.h"

enum {
    LINKER_PARTS_MOST = LEXICON_PARTS_MOST + LEARNT_PARTS + 1
};

// Threads share it.
struct linker {
    struct terminology terms;
    struct lexicon lexicon;
    struct learnt learnt;
    struct weights weights;
    struct link_sources sources; // the caller may set its word vectors, before any worker is made
};

// From a stored linker, at once; or else from the names of whatever -d takes. `language` may be
// NULL, for the stored one or the default.
struct linker *linker_open(struct stream terminology, const char *language, size_t threads);
// Only its terminology, for training to do the rest.
struct linker *linker_open_terms(struct stream terminology, size_t threads);
void linker_close(struct linker *linker);
// The language of that name, or with NULL the default. Fails as bad usage.
struct language linker_language(const char *name);

// What a file needs besides the terminology. The parts borrow from the linker and from `packing`.
struct linker_packing {
    struct gram_labels labels;
    struct {
        uint32_t version, feature_room;
        struct weights weights;
    } ranker;
};
size_t linker_pack(const struct linker *linker, struct linker_packing *packing,
                   struct packed_part *parts);
