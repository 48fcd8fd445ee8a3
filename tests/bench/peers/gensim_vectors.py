"""The mean cosine between each topic's words, on gensim's unit vectors: VECTORS TOPICS."""

import sys

import numpy as np
from gensim.models import KeyedVectors

from peers import token_lists

vectors = KeyedVectors.load_word2vec_format(sys.argv[1])
units = vectors.get_normed_vectors()
for words in token_lists(sys.argv[2]):
    own = units[[vectors.key_to_index[word] for word in words]]
    print((own @ own.T)[np.triu_indices(len(words), 1)].mean())
