"""Best scores by sparse_dot_topn: tfidf|skip K NAMES QUERIES COUNT.

Only the search of the first COUNT queries is timed, not the building of the matrices.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

from peers import PRINTED, texts, timed_call


def trigrams(text: str) -> list[str]:
    return [text[at : at + 3] for at in range(len(text) - 2)] or [text]


def skip_grams(text: str) -> Iterator[str]:
    """Shapes 2:1 and 3:1. Repeats are numbered, so that a dot product intersects multisets."""
    offsets = (0, 1), (0, 2), (0, 1, 2), (0, 1, 3), (0, 2, 3)
    grams: Counter[str] = Counter()
    for shape in offsets:
        grams.update(map("".join, zip(*(text[offset:] for offset in shape), strict=False)))
    return (f"{gram}\t{copy}" for gram, count in grams.items() for copy in range(count))


def main() -> None:
    measure, k, names_path, queries_path, count = sys.argv[1:]
    if measure == "tfidf":
        vectorizer = TfidfVectorizer(analyzer=trigrams, dtype=np.float32)
    else:
        vectorizer = CountVectorizer(analyzer=skip_grams, dtype=np.float32)
    names = vectorizer.fit_transform(texts(names_path)).T.tocsr()
    queries = vectorizer.transform(texts(queries_path)[: int(count)])
    with timed_call():
        best = sp_matmul_topn(queries, names, top_n=int(k))
    for row in np.split(best.data, best.indptr[1:-1])[:PRINTED]:
        print(*np.sort(row)[::-1])


main()
