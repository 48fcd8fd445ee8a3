"""Best cosines by a faiss index: INDEX K NAMES.npy QUERIES.npy COUNT.

Only the search of the first COUNT queries is timed, not the training and filling of the index.
"""

import sys

import faiss
import numpy as np

from peers import PRINTED, timed_call

REFINED_PER_HIT = 10


def main() -> None:
    recipe, k, names_path, queries_path, count = sys.argv[1:]
    names, queries = np.load(names_path), np.load(queries_path)[: int(count)]
    index = faiss.index_factory(names.shape[1], recipe, faiss.METRIC_INNER_PRODUCT)
    index.train(names)
    index.add(names)
    if recipe.endswith("RFlat"):
        index.k_factor = REFINED_PER_HIT
    if names.shape[1] < 100:
        faiss.cvar.distance_compute_blas_query_bs = 256  # keeps a block of scores in the cache
    with timed_call():
        scores, _ = index.search(queries, int(k))
    for row in scores[:PRINTED]:
        print(*row)


main()
