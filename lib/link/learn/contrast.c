#include "link/learn/contrast.h"

#include "base/pages.h"
#include "base/span.h"

// What cosines are multiplied by in the softmax.
static const float SHARPNESS = 12;
// Most rivals have next to no share of the softmax. One below this is left out by lot, and counts
// as this much if it stays, which leaves the gradient right on average and makes it sparse.
static const float SHARE_LEAST = 0.02F;

enum {
    TEXTS_MOST = 2 * BATCH_PAIRS_MOST
};

// The first texts of the pairs are the lines of a matrix, and the second are its columns.
struct contrast {
    struct row units[TEXTS_MOST];
    struct learnt_vector codes[TEXTS_MOST];
    float terms[BATCH_PAIRS_MOST * BATCH_PAIRS_MOST];
    float line_sums[BATCH_PAIRS_MOST], column_sums[BATCH_PAIRS_MOST];
    float bars[TEXTS_MOST], inverse_lengths[TEXTS_MOST];
    float own_terms[BATCH_PAIRS_MOST];
};

struct contrast *contrast_new(void)
{
    struct contrast *contrast = pages_new(sizeof *contrast);
    struct random random = {0};
    for (size_t i = 0; i < TEXTS_MOST; i++)
        contrast->bars[i] = SHARE_LEAST * (float)random_uniform(&random);
    return contrast;
}

void contrast_free(struct contrast *contrast)
{
    pages_free(contrast, sizeof *contrast);
}

static void normalise(struct contrast *contrast, const struct row *sums, size_t count)
{
    const struct learn_kernels *kernels = learn_kernels();
    for (size_t i = 0; i < count; i++) {
        float square = kernels->dot(&sums[i], &sums[i]);
        contrast->inverse_lengths[i] = square > 0 ? 1 / sqrtf(square) : 0;
        kernels->blend(&contrast->units[i], 0, &sums[i], contrast->inverse_lengths[i]);
        kernels->code(&contrast->codes[i], &contrast->units[i], UNIT_CODE);
    }
}

// Leaves the rivals' terms in the matrix, and the inverse of each whole sum.
static void find_terms(struct contrast *contrast, const uint32_t *concepts, size_t pairs)
{
    const struct learn_kernels *kernels = learn_kernels();
    memset(contrast->column_sums, 0, pairs * sizeof(float));
    for (size_t i = 0; i < pairs; i++) {
        float *line = contrast->terms + i * pairs;
        kernels->cosines(&contrast->codes[i], contrast->codes + pairs, pairs, line);
        contrast->own_terms[i] = (float)portable_exp(SHARPNESS * (line[i] - 1));
        contrast->line_sums[i] = kernels->exponentiate(line, pairs, SHARPNESS, concepts,
                                                       concepts[i], contrast->column_sums);
    }
    for (size_t i = 0; i < pairs; i++) {
        contrast->line_sums[i] = 1 / (contrast->line_sums[i] + contrast->own_terms[i]);
        contrast->column_sums[i] = 1 / (contrast->column_sums[i] + contrast->own_terms[i]);
    }
}

// Pushes a line's text from its rivals and pulls it to its partner, and them likewise.
static void add_line(struct contrast *contrast, size_t i, size_t pairs, const float *bars,
                     struct row *gradients)
{
    const struct learn_kernels *kernels = learn_kernels();
    struct term_line line = {contrast->terms + i * pairs, contrast->line_sums[i],
                             contrast->column_sums, bars, pairs};
    uint32_t columns[BATCH_PAIRS_MOST];
    float weights[BATCH_PAIRS_MOST];
    size_t count = kernels->heavy_terms(&line, columns);
    for (size_t at = 0; at < count; at++) {
        float share = line.terms[columns[at]] * (line.inverse_sums[columns[at]] + line.inverse_sum);
        weights[at] = MAX(share, SHARE_LEAST);
    }
    columns[count] = (uint32_t)i;
    weights[count++] = contrast->own_terms[i] * (line.inverse_sums[i] + line.inverse_sum) - 2;
    kernels->sum(&gradients[i], contrast->units + pairs, columns, weights, count);
    for (size_t at = 0; at < count; at++)
        kernels->blend(&gradients[pairs + columns[at]], 1, &contrast->units[i], weights[at]);
}

void contrast_gradients(struct contrast *contrast, struct row *sums, const uint32_t *concepts,
                        size_t pairs, struct random random)
{
    const struct learn_kernels *kernels = learn_kernels();
    normalise(contrast, sums, 2 * pairs);
    find_terms(contrast, concepts, pairs);
    // The gradients of the unit vectors.
    memset(sums + pairs, 0, pairs * sizeof *sums);
    for (size_t i = 0; i < pairs; i++)
        add_line(contrast, i, pairs, contrast->bars + random_bits(&random) % BATCH_PAIRS_MOST,
                 sums);
    // Back through the normalisation, which undoes any part along the vector itself.
    for (size_t i = 0; i < 2 * pairs; i++) {
        float along = kernels->dot(&sums[i], &contrast->units[i]);
        float shrink = contrast->inverse_lengths[i];
        kernels->blend(&sums[i], shrink, &contrast->units[i], -along * shrink);
    }
}
