"""bm25s indexes a corpus and gives each topic's best 50 scores: TOPICS CORPUS."""

import sys

# bm25s loads numba where it is installed, and compiling costs more than it saves on one corpus.
sys.modules["numba"] = None  # type: ignore[assignment]

import bm25s  # noqa: E402

from peers import token_lists  # noqa: E402

K1 = 1.2
index = bm25s.BM25(k1=K1, b=0.75, method="lucene", csc_backend="scipy")
index.index(token_lists(sys.argv[2]), show_progress=False)
_, scores = index.retrieve(token_lists(sys.argv[1]), k=50, show_progress=False)
for row in scores:
    print(*row * (K1 + 1))  # Lucene's formula leaves out this constant factor.
