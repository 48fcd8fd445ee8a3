// How well clusters of documents agree with their known classes.
#pragma once

#include "base/strtab.h"

// The contingency table, of which only the cells that occur are kept. Empty when zeroed.
struct label_counts {
    struct strtab pairs; // class⇥cluster
    ARRAY(uint64_t) documents;
    uint64_t without_class, without_cluster;
    struct buf key;
};

// Neither name holds a tab. One that is empty or NA is missing. A document with no class is left
// out. Those with no cluster make one of their own, so that a model gains nothing by skipping them.
void label_counts_add(struct label_counts *counts, struct span class, struct span cluster);
void label_counts_merge(struct label_counts *counts, const struct label_counts *more);
void label_counts_release(struct label_counts *counts);

// NMI and ARI are scikit-learn's. All four are NaN for no documents.
struct label_match {
    uint64_t documents;
    size_t classes, clusters;
    double purity, inverse_purity, nmi, ari;
};

// The result does not depend on the order in which the documents were added.
struct label_match label_match_of(const struct label_counts *counts);
