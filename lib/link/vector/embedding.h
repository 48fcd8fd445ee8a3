// The generator that ranks names by the cosine of their vectors with a mention's.
#pragma once

#include "io/npy.h"
#include "link/candidates/generator.h"
#include "link/vector/dense_index.h"
#include "link/vector/phrase_vectors.h"

// Vectors come from words, or ready-made, or from the packed file that the terminology came from.
struct embedding_options {
    const char *vectors_path, *bpe_path;
    enum pool pool;
    bool pool_given;
    const char *name_vectors_path, *mention_vectors_path;
    bool for_packing;
};

struct embedding {
    const struct terminology *terms;
    struct dense_index index;
    bool from_words; // else ready-made
    struct phrase_vectors phrases;
    struct npy mention_vectors;
};

// The terminology and the options' paths must outlive it. Then build it, or unpack it.
void embedding_start(struct embedding *embedding, const struct terminology *terms,
                     const struct embedding_options *options);
void embedding_build(struct embedding *embedding, struct terminology *terms,
                     const struct embedding_options *options, size_t threads);
void embedding_release(struct embedding *embedding);

// A search costs little more for four queries than for one, and least for `queries_at_once`.
struct generator embedding_generator(struct embedding *embedding);
void embedding_generate(struct embedding *embedding, const struct mention_job *job);
