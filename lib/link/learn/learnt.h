// Learnt vectors, in memory or in a packed file: those of the features, which encode any text, and
// those of the names, the known mentions and the concepts. Threads share them.
#pragma once

#include "base/topk.h"
#include "io/packed.h"
#include "simd/learn_kernels.h"

enum {
    LEARNT_PARTS = 10
};

struct learnt {
    struct section parts[LEARNT_PARTS];
};

void learnt_release(struct learnt *learnt);
// The parts borrow from `learnt`. Their names start with "vec-".
void learnt_pack(const struct learnt *learnt, struct packed_part parts[LEARNT_PARTS]);
bool learnt_is_packed(const struct packed *file);
// Reads next to nothing. The file must outlive the result.
void learnt_unpack(struct learnt *learnt, const struct packed *file);

// One for each thread.
struct learnt_encoder *learnt_encoder_new(const struct learnt *learnt);
void learnt_encoder_free(struct learnt_encoder *encoder);
// The text is as fold_text needs it. False if none of its features is known, and then its cosine
// with everything is 0.
bool learnt_encode(struct learnt_encoder *encoder, struct span text, struct learnt_vector *vector);

// Offers `best`, which has been started, the concepts by their centres' cosines, and sorts it.
// In a large terminology only the nearest clusters of concepts are searched.
void learnt_nearest(const struct learnt *learnt, const struct learnt_vector *vector,
                    struct topk *best);

// Offers a run of the names, by their cosines.
void learnt_offer_names(const struct learnt *learnt, const struct learnt_vector *vector,
                        uint32_t first, uint32_t count, struct topk *best);

// Cosines of a vector with one concept.
struct learnt_match {
    float centre;    // with the mean direction of its names and known mentions
    float best_name; // with the nearest of its names
    float nearest;   // the 8-norm of those above 0 with its names and known mentions
    uint32_t name;   // that nearest name
};

struct learnt_match learnt_match(const struct learnt *learnt, const struct learnt_vector *vector,
                                 uint32_t concept);
