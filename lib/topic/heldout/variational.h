// Mean-field inference of one document's mixture, with the topics held fixed.
#pragma once

#include "topic/heldout/bag.h"

// Returns the lower bound on the log-likelihood, and leaves the bag's mixture at the optimum.
// `centre`, from alloc_aligned, gets a number for each topic: under a Dirichlet prior the
// posterior's parameter, and under a logistic normal one the mean of its coordinate.
double variational_dirichlet(struct document_bag *bag, const struct prior *prior, double *centre);
double variational_logistic(struct document_bag *bag, const struct prior *prior, double *centre);

// After variational_dirichlet, brings `centre` from about three digits to about seven.
void variational_refine(const struct document_bag *bag, const struct prior *prior, double *centre);

// Starts from an even split of the tokens, as lda-c does, and runs `round` until the expected
// counts settle. A round sets the shares from the expected counts.
void variational_iterate(struct document_bag *bag,
                         void (*round)(void *context, struct mixture *mixture), void *context);

// The part of the bound that all priors share: the expected log-probability of the words given
// their topics, plus the entropy of those topics. Gives the expected counts, summing to the tokens.
double variational_word_terms(const struct document_bag *bag, double *expected);
