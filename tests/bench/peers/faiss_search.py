"""Best cosines of phrase vectors by faiss's exact index: K VECTORS NAMES QUERIES COUNT.

Only the search of the first COUNT queries is timed, not the reading and pooling of vectors.
"""

import re
import sys

import faiss
import numpy as np
from gensim.models import KeyedVectors
from numpy.typing import NDArray

from peers import PRINTED, texts, timed_call


def pooled(phrases: list[str], vectors: KeyedVectors) -> NDArray[np.float32]:
    rows = vectors.key_to_index
    known = ([rows[w] for w in re.findall(r"\w+", phrase) if w in rows] for phrase in phrases)
    sums = np.array([vectors.vectors[words].sum(axis=0) for words in known if words])
    faiss.normalize_L2(sums)
    return sums


def main() -> None:
    k, vectors_path, names_path, queries_path, count = sys.argv[1:]
    vectors = KeyedVectors.load_word2vec_format(vectors_path, binary=True)
    index = faiss.IndexFlatIP(vectors.vector_size)
    index.add(pooled(texts(names_path), vectors))
    queries = pooled(texts(queries_path)[: int(count)], vectors)
    if vectors.vector_size < 100:
        faiss.cvar.distance_compute_blas_query_bs = 256  # keeps a block of scores in the cache
    with timed_call():
        scores, _ = index.search(queries, int(k))
    for row in scores[:PRINTED]:
        print(*row)


main()
