// An embedding in a packed file: the terminology, its names' vectors, and the word vectors and BPE
// model that mentions need.
#pragma once

#include "link/vector/embedding.h"

// The embedding was built `for_packing`.
void embedding_pack(const struct embedding *embedding, const char *path);
bool embedding_is_packed(const struct terminology *terms);
// Fills in an embedding that was just started. Fails if an option conflicts with the file.
void embedding_unpack(struct embedding *embedding, const struct embedding_options *options);
