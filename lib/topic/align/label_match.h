// How well clusters of documents agree with their known classes.
#pragma once

#include "base/strtab.h"

// The contingency table, of which only the cells that occur are kept. Empty when zeroed.
struct label_counts {
    struct strtab pairs; // class⇥cluster
    ARRAY(uint64_t) documents;
    struct buf key;
};

// Neither name holds a tab.
void label_counts_add(struct label_counts *counts, struct span class, struct span cluster);
// The same for `documents` at once, given as class⇥cluster.
void label_counts_add_pair(struct label_counts *counts, struct span pair, uint64_t documents);
void label_counts_release(struct label_counts *counts);

// NMI and ARI are scikit-learn's. All four are NaN for no documents.
struct label_match {
    uint64_t documents;
    size_t classes, clusters;
    double purity, inverse_purity, nmi, ari;
};

// The result does not depend on the order in which the documents were added.
struct label_match label_match_of(const struct label_counts *counts);
