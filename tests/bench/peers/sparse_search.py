"""Best scores by a sparse product: scipy|sparse_dot_topn tfidf|skip K NAMES QUERIES COUNT.

Only the search of the first COUNT queries is timed, not the building of the matrices.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

from peers import PRINTED, texts, timed_call

Scores = list[NDArray[np.float32]]
BATCH = 32


def trigrams(text: str) -> list[str]:
    return [text[at : at + 3] for at in range(len(text) - 2)] or [text]


def skip_grams(text: str) -> Iterator[str]:
    """Shapes 2:1 and 3:1. Repeats are numbered, so that a dot product intersects multisets."""
    offsets = (0, 1), (0, 2), (0, 1, 2), (0, 1, 3), (0, 2, 3)
    grams: Counter[str] = Counter()
    for shape in offsets:
        grams.update(map("".join, zip(*(text[offset:] for offset in shape), strict=False)))
    return (f"{gram}\t{copy}" for gram, count in grams.items() for copy in range(count))


def by_scipy(queries: csr_matrix, names: csr_matrix, k: int) -> Scores:
    best = []
    for start in range(0, queries.shape[0], BATCH):
        product = queries[start : start + BATCH] @ names
        for row in np.split(product.data, product.indptr[1:-1]):
            best.append(row[np.argpartition(row, -k)[-k:]] if len(row) > k else row)
    return best


def by_sparse_dot_topn(queries: csr_matrix, names: csr_matrix, k: int) -> Scores:
    product = sp_matmul_topn(queries, names, top_n=k)
    return np.split(product.data, product.indptr[1:-1])


def main() -> None:
    library, measure, k, names_path, queries_path, count = sys.argv[1:]
    if measure == "tfidf":
        vectorizer = TfidfVectorizer(analyzer=trigrams, dtype=np.float32)
    else:
        vectorizer = CountVectorizer(analyzer=skip_grams, dtype=np.float32)
    names = vectorizer.fit_transform(texts(names_path)).T.tocsr()
    queries = vectorizer.transform(texts(queries_path)[: int(count)])
    search = {"scipy": by_scipy, "sparse_dot_topn": by_sparse_dot_topn}[library]
    with timed_call():
        best = search(queries, names, int(k))
    for row in best[:PRINTED]:
        print(*np.sort(row)[::-1])


main()
