#include "topic/scorers/emb_coherence.h"

#include <math.h>

#include "text/fold.h"
#include "text/vector_file.h"

struct emb_coherence {
    struct vector_file file;
    struct strtab keys;
    enum missing_words missing;
};

// What one call of emb_coherence_score works in.
struct lookup {
    struct folder folder;
    struct buf key, scratch;
    float *vector;
};

struct emb_coherence *emb_coherence_open(const char *path, enum missing_words missing)
{
    struct emb_coherence *coherence = NEW(struct emb_coherence);
    coherence->missing = missing;
    vector_file_open(&coherence->file, path, &coherence->keys);
    return coherence;
}

void emb_coherence_close(struct emb_coherence *coherence)
{
    vector_file_close(&coherence->file);
    strtab_release(&coherence->keys);
    free(coherence);
}

// Reads the word's vector, and returns its length; 0 if there is none.
static double read_vector(const struct emb_coherence *coherence, struct span word,
                          struct lookup *lookup)
{
    lookup->key.len = 0;
    fold_name(&lookup->folder, word, &lookup->key);
    uint32_t key = strtab_find(&coherence->keys, buf_span(&lookup->key));
    if (key == STRTAB_NONE)
        return 0;
    if (!vector_file_read(&coherence->file, key, &lookup->scratch, lookup->vector))
        vector_file_fail(&coherence->file, key);
    double square = 0;
    for (size_t d = 0; d < coherence->file.dims; d++)
        square += (double)lookup->vector[d] * lookup->vector[d];
    return sqrt(square);
}

double emb_coherence_score(const struct emb_coherence *coherence, const struct strtab *words,
                           uint32_t *lacking)
{
    size_t dims = coherence->file.dims;
    struct lookup lookup = {.vector = alloc_aligned(dims, sizeof(float))};
    double *earlier = NEW_ARRAY(double, dims), cosines = 0, found = 0;
    uint32_t first_lacking = STRTAB_NONE;
    for (uint32_t i = 0; i < words->count; i++) {
        double length = read_vector(coherence, strtab_key(words, i), &lookup);
        if (length == 0) {
            first_lacking = MIN(first_lacking, i);
            continue;
        }
        // A unit vector's product with the sum of the earlier ones is the sum of its cosines.
        for (size_t d = 0; d < dims; d++) {
            double unit = lookup.vector[d] * (1 / length);
            cosines += unit * earlier[d];
            earlier[d] += unit;
        }
        found++;
    }
    folder_release(&lookup.folder);
    buf_release(&lookup.key);
    buf_release(&lookup.scratch);
    free(lookup.vector);
    free(earlier);
    if (lacking)
        *lacking = first_lacking;
    bool has_score = first_lacking == STRTAB_NONE || coherence->missing == MISSING_SKIP;
    return has_score && found > 1 ? cosines / (found * (found - 1) / 2) : NAN;
}

double emb_coherence_explained(const struct emb_coherence *coherence, const struct strtab *words,
                               struct place at, struct unscored *unscored)
{
    uint32_t lacking;
    double score = emb_coherence_score(coherence, words, &lacking);
    if (lacking != STRTAB_NONE)
        unscored_add(unscored, at, strtab_key(words, lacking), "not among the vectors");
    if (isnan(score) && (lacking == STRTAB_NONE || coherence->missing == MISSING_SKIP))
        unscored_add(unscored, at, SPAN(""), "has fewer than two words with a vector");
    return score;
}
