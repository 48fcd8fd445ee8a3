// Exact search of a gram index, for the best k names, for all above a score, or both.
#pragma once

#include "base/topk.h"
#include "link/candidates/concept_cut.h"
#include "link/gram/gram_index.h"

#define GRAM_MEASURE_NAMES "cosine|dice|jaccard|overlap"

enum gram_measure {
    GRAM_COSINE,
    GRAM_DICE,
    GRAM_JACCARD,
    GRAM_OVERLAP,
    GRAM_SHARED, // the size of the intersection itself
    GRAM_TFIDF   // cosine of tf-idf vectors, to 12 decimals; the index must be weighted
};

// One for each thread. The index must outlive it.
struct gram_searcher *gram_searcher_new(const struct gram_index *index, enum gram_measure measure);
void gram_searcher_free(struct gram_searcher *searcher);

// Offers `best`, started by the caller, every name that shares a gram with the text and could stay
// in it. Scores that are equal as numbers are equal as doubles.
void gram_search(struct gram_searcher *searcher, struct span text, struct topk *best);
// Later searches cut their hits back by it, unless it is NULL.
void gram_searcher_set_cut(struct gram_searcher *searcher, struct concept_cut *cut);
