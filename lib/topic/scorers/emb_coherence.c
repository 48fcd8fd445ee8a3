#include "topic/scorers/emb_coherence.h"

#include <math.h>

#include "text/fold.h"
#include "text/vector_file.h"

struct emb_coherence {
    struct vector_file file;
    struct strtab keys;            // in their own case
    struct strtab folded;          // the keys that have a capital, in lower case
    ARRAY(uint32_t) key_of_folded; // the first
    enum missing_words missing;
};

// What one call of emb_coherence_score works in.
struct lookup {
    struct folder keeping_case, folding;
    struct buf key, scratch;
    float *vector;
};

struct emb_coherence *emb_coherence_open(const char *path, enum missing_words missing)
{
    struct emb_coherence *coherence = NEW(struct emb_coherence);
    coherence->missing = missing;
    vector_file_open(&coherence->file, path, true, &coherence->keys);
    struct folder folder = {0};
    struct buf folded = {0};
    for (uint32_t key = 0; key < coherence->keys.count; key++, folded.len = 0) {
        struct span spelt = strtab_key(&coherence->keys, key);
        fold_name(&folder, spelt, &folded);
        if (!span_equal(buf_span(&folded), spelt) &&
            strtab_add_new(&coherence->folded, buf_span(&folded)))
            ARRAY_PUSH(coherence->key_of_folded, key);
    }
    folder_release(&folder);
    buf_release(&folded);
    return coherence;
}

void emb_coherence_close(struct emb_coherence *coherence)
{
    vector_file_close(&coherence->file);
    strtab_release(&coherence->keys);
    strtab_release(&coherence->folded);
    free(coherence->key_of_folded.items);
    free(coherence);
}

// The key that is spelt as the word is; else the one in lower case; else the first in any case.
static uint32_t find_key(const struct emb_coherence *coherence, struct span word,
                         struct lookup *lookup)
{
    lookup->key.len = 0;
    fold_name(&lookup->keeping_case, word, &lookup->key);
    uint32_t key = strtab_find(&coherence->keys, buf_span(&lookup->key));
    if (key != STRTAB_NONE)
        return key;
    lookup->key.len = 0;
    fold_name(&lookup->folding, word, &lookup->key);
    key = strtab_find(&coherence->keys, buf_span(&lookup->key));
    uint32_t other = strtab_find(&coherence->folded, buf_span(&lookup->key));
    return key == STRTAB_NONE && other != STRTAB_NONE ? coherence->key_of_folded.items[other] : key;
}

// Reads the word's vector, and returns its length; 0 if there is none.
static double read_vector(const struct emb_coherence *coherence, struct span word,
                          struct lookup *lookup)
{
    uint32_t key = find_key(coherence, word, lookup);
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
                           struct place at, struct unscored *unscored)
{
    size_t dims = coherence->file.dims;
    struct lookup lookup = {.keeping_case.keep_case = true,
                            .vector = alloc_aligned(dims, sizeof(float))};
    double *earlier = NEW_ARRAY(double, dims), cosines = 0, found = 0;
    for (uint32_t i = 0; i < words->count; i++) {
        double length = read_vector(coherence, strtab_key(words, i), &lookup);
        if (length == 0) {
            unscored_add(unscored, at, strtab_key(words, i), "not in the vectors");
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
    folder_release(&lookup.keeping_case);
    folder_release(&lookup.folding);
    buf_release(&lookup.key);
    buf_release(&lookup.scratch);
    free(lookup.vector);
    free(earlier);
    if (found < words->count && coherence->missing != MISSING_SKIP)
        return NAN;
    if (found > 1)
        return cosines / (found * (found - 1) / 2);
    unscored_add(unscored, at, SPAN(""), "has fewer than two words with a vector");
    return NAN;
}
