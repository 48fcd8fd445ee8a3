// A model's prior over a document's mixture of topics. Arrays go by a topic's position in the
// model.
#pragma once

#include "base/alloc.h"
#include "base/diag.h"

#define ALPHA_MOST 1e9

enum prior_kind {
    PRIOR_NONE,
    PRIOR_DIRICHLET, // LDA, and HDP cut off at its topics
    PRIOR_LOGISTIC   // the correlated topic model: the mixture is the softmax of a normal vector
};

struct prior {
    enum prior_kind kind;
    double *alpha;       // none is 0
    float *alpha_floats; // the same, for the kernels
    double alpha_sum;
    double log_beta;   // the logarithm of the Dirichlet's normaliser
    size_t dimensions; // the topics; or one fewer, and then the last topic's coordinate is 0
    double *mean;
    double *precision; // the inverse of the covariance
    double *root;      // lower triangular: the precision is its transpose times itself
    double log_det_precision;
};

// The numbers on one parameter row of a model. A topic that has no such row has `at.line` 0.
struct parameter {
    struct place at;
    ARRAY(double) values;
};

struct prior_rows {
    struct parameter alpha, mean, cov;
};

// Takes "alpha 0.07", "mean 0.4" or "cov 1.2 0.1".
void prior_rows_add(struct prior_rows *rows, struct span text, struct place at);
void prior_rows_release(struct prior_rows *rows);

// Fails unless the topics' rows make one whole prior, or there are none.
void prior_init(struct prior *prior, const struct prior_rows *rows, size_t topics,
                const char *file);
// Replaces the prior with what --alpha (one number, or a list with commas) or else --alpha-sum
// gave. With NULL and 0 it stays as it is.
void prior_override(struct prior *prior, size_t topics, const char *alpha, double alpha_sum);
void prior_release(struct prior *prior);

// The value of --alpha: how many numbers it has, and each topic's, which the caller frees.
size_t alpha_list_check(struct span list);
double *alpha_list_parse(struct span list, size_t topics);
