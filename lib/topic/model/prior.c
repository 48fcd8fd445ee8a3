#include "topic/model/prior.h"

#include <math.h>

#include "base/cholesky.h"
#include "base/number.h"
#include "base/portable_math.h"
#include "simd/mixture_kernels.h"

// Past these, a topic's share of the mixture is 0 or 1 to any precision.
#define MEAN_MOST 1e3
#define VARIANCE_MOST 1e4
#define VARIANCE_LEAST 1e-12

void prior_rows_add(struct prior_rows *rows, struct span text, struct place at)
{
    struct parameter *parameters[] = {&rows->alpha, &rows->mean, &rows->cov};
    struct span name = SPAN("");
    span_next_word(&text, ' ', &name);
    int choice = span_choice(name, "alpha|mean|cov");
    if (choice < 0)
        fail_at(at, "a row with no word holds alpha, default, mean or cov, not %s",
                quoted(name).text);
    struct parameter *parameter = parameters[choice];
    if (parameter->at.line)
        fail_at(at, "the topic has its %s already; are two models joined?", quoted(name).text);
    parameter->at = at;
    for (struct span number; span_next_word(&text, ' ', &number);) {
        double value;
        if (!parse_real(number, &value) || isinf(value))
            fail_at(at, "%s is not a number", quoted(number).text);
        ARRAY_PUSH(parameter->values, value);
    }
    if (parameter != &rows->cov && parameter->values.len != 1)
        fail_at(at, "%s takes one number", quoted(name).text);
    if (parameter == &rows->alpha &&
        (parameter->values.items[0] < 0 || parameter->values.items[0] > ALPHA_MOST))
        fail_at(at, "alpha must be from 0 to %g", ALPHA_MOST);
    if (parameter == &rows->mean && fabs(parameter->values.items[0]) > MEAN_MOST)
        fail_at(at, "a mean must be from %g to %g", -MEAN_MOST, MEAN_MOST);
}

void prior_rows_release(struct prior_rows *rows)
{
    free(rows->alpha.values.items);
    free(rows->mean.values.items);
    free(rows->cov.values.items);
}

// Takes over `alpha`. A trainer gives 0 to a topic that it never used.
static void set_dirichlet(struct prior *prior, double *alpha, size_t topics)
{
    float *floats = alloc_aligned(topics, sizeof *floats);
    *prior = (struct prior){.kind = PRIOR_DIRICHLET, .alpha = alpha, .alpha_floats = floats};
    for (size_t k = 0; k < topics; k++) {
        alpha[k] = MAX(alpha[k], MIXTURE_LEAST);
        floats[k] = (float)alpha[k];
        prior->alpha_sum += alpha[k];
        prior->log_beta += portable_log_gamma(alpha[k]);
    }
    prior->log_beta -= portable_log_gamma(prior->alpha_sum);
    for (size_t k = topics; k % LINE_FLOATS; k++)
        floats[k] = MIXTURE_LEAST;
}

static void init_dirichlet(struct prior *prior, const struct prior_rows *rows, size_t topics,
                           struct place file)
{
    double *alpha = NEW_ARRAY(double, topics), most = 0;
    for (size_t k = 0; k < topics; k++) {
        if (!rows[k].alpha.at.line)
            fail_at(file, "only some topics have an alpha row; is the file cut short?");
        alpha[k] = rows[k].alpha.values.items[0];
        most = MAX(most, alpha[k]);
    }
    if (most == 0)
        fail_at(file, "every topic's alpha is 0");
    set_dirichlet(prior, alpha, topics);
}

// The last topic is pinned at 0 if it has no covariance, or one of zeros.
static size_t free_dimensions(const struct prior_rows *rows, size_t topics)
{
    const struct parameter *last = &rows[topics - 1].cov;
    for (size_t i = 0; i < last->values.len; i++)
        if (last->values.items[i] != 0)
            return topics;
    return topics - 1;
}

static double *covariance_of(const struct prior_rows *rows, size_t topics, size_t n,
                             struct place file)
{
    for (size_t k = 0; k < n; k++) {
        const struct parameter *cov = &rows[k].cov;
        if (!rows[k].mean.at.line || !cov->at.line)
            fail_at(file, "every topic but the last needs a mean row and a cov row");
        if (cov->values.len != n && cov->values.len != topics)
            fail_at(cov->at, "cov has %zu numbers for %zu topics", cov->values.len, topics);
        if (cov->values.items[k] < VARIANCE_LEAST || cov->values.items[k] > VARIANCE_MOST)
            fail_at(cov->at, "the topic's variance must be from %g to %g", VARIANCE_LEAST,
                    VARIANCE_MOST);
        if (cov->values.len > n && cov->values.items[n] != 0)
            fail_at(cov->at, "cov must end in 0, as the last topic has no variance");
    }
    double *matrix = alloc_zeroed(n * n, sizeof(double));
    for (size_t i = 0; i < n; i++) {
        const double *row = rows[i].cov.values.items;
        for (size_t j = 0; j <= i; j++) {
            const double *mirror = rows[j].cov.values.items;
            if (fabs(row[j] - mirror[i]) > 1e-4 * sqrt(fabs(row[i] * mirror[j])))
                fail_at(rows[i].cov.at, "the covariance is not symmetric");
            matrix[i * n + j] = row[j];
        }
    }
    return matrix;
}

static void init_logistic(struct prior *prior, const struct prior_rows *rows, size_t topics,
                          struct place file)
{
    size_t n = free_dimensions(rows, topics);
    double *root = covariance_of(rows, topics, n, file), log_determinant;
    if (!cholesky_invert_factor(root, n, &log_determinant))
        fail_at(file, "the covariance is not positive definite");
    *prior = (struct prior){.kind = PRIOR_LOGISTIC,
                            .dimensions = n,
                            .mean = NEW_ARRAY(double, n),
                            .precision = alloc_zeroed(n * n, sizeof(double)),
                            .root = root,
                            .log_det_precision = -log_determinant};
    double pinned = n < topics && rows[n].mean.at.line ? rows[n].mean.values.items[0] : 0;
    for (size_t k = 0; k < n; k++) {
        prior->mean[k] = rows[k].mean.values.items[0] - pinned;
        for (size_t i = 0; i <= k; i++)
            for (size_t j = 0; j <= k; j++)
                prior->precision[i * n + j] += root[k * n + i] * root[k * n + j];
    }
}

void prior_init(struct prior *prior, const struct prior_rows *rows, size_t topics, const char *file)
{
    bool dirichlet = false, logistic = false;
    for (size_t k = 0; k < topics; k++) {
        dirichlet |= rows[k].alpha.at.line > 0;
        logistic |= rows[k].mean.at.line > 0 || rows[k].cov.at.line > 0;
    }
    struct place at = {file, 0};
    *prior = (struct prior){.kind = PRIOR_NONE};
    if (dirichlet && logistic)
        fail_at(at, "the model has two priors: alpha rows, and mean and cov rows");
    if (dirichlet)
        init_dirichlet(prior, rows, topics, at);
    if (logistic)
        init_logistic(prior, rows, topics, at);
}

void prior_override(struct prior *prior, size_t topics, const char *alpha, double alpha_sum)
{
    if (!alpha && alpha_sum == 0)
        return;
    double *values = alpha ? alpha_list_parse(span_of(alpha), topics) : NEW_ARRAY(double, topics);
    for (size_t k = 0; k < topics && !alpha; k++)
        values[k] = alpha_sum / (double)topics;
    prior_release(prior);
    set_dirichlet(prior, values, topics);
}

static double alpha_of(struct span number)
{
    double value;
    if (!parse_real(span_trim(number), &value) || value <= 0 || value > ALPHA_MOST)
        fail_usage("--alpha takes numbers above 0 and up to %g, not %s", ALPHA_MOST,
                   quoted(number).text);
    return value;
}

size_t alpha_list_check(struct span list)
{
    size_t count = 0;
    for (struct span number; span_split(&list, ',', &number); count++)
        alpha_of(number);
    return count;
}

double *alpha_list_parse(struct span list, size_t topics)
{
    size_t count = alpha_list_check(list);
    if (count != 1 && count != topics)
        fail_usage("--alpha has %zu numbers, but the model has %zu topics", count, topics);
    double *alpha = NEW_ARRAY(double, topics);
    struct span number;
    for (size_t k = 0; k < topics; k++)
        alpha[k] = span_split(&list, ',', &number) ? alpha_of(number) : alpha[0];
    return alpha;
}

void prior_release(struct prior *prior)
{
    free(prior->alpha);
    free(prior->alpha_floats);
    free(prior->mean);
    free(prior->precision);
    free(prior->root);
}
