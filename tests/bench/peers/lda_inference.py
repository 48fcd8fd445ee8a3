"""scikit-learn's variational inference with the topics fixed: MODEL DOCUMENTS [bound].

Its own bound includes a term for the topics' prior. So it is timed on inference alone, and `bound`
works out the documents' bound from the mixtures that it infers.
"""

import sys
from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import digamma, gammaln
from sklearn.decomposition import LatentDirichletAllocation

from peers import token_lists

Matrix: TypeAlias = NDArray[np.float64]
Bags = list[list[tuple[int, int]]]


def infer(topics: Matrix, alpha: float, bags: Bags) -> Matrix:
    cells = np.array([cell for bag in bags for cell in bag])
    starts = np.cumsum([0, *map(len, bags)])
    shape = len(bags), topics.shape[1]
    counts = sparse.csr_matrix((cells[:, 1], cells[:, 0], starts), shape, dtype=np.float32)
    model = LatentDirichletAllocation(n_components=len(topics))
    model.components_ = model.exp_dirichlet_component_ = np.asfortranarray(topics, dtype=np.float32)
    model.doc_topic_prior_ = alpha
    return np.asarray(model.transform(counts, normalize=False), dtype=np.float64)


def bound(topics: Matrix, alpha: float, bags: Bags, gamma: Matrix) -> float:
    log_theta = digamma(gamma) - digamma(gamma.sum(axis=1, keepdims=True))
    total = ((alpha - gamma) * log_theta + gammaln(gamma) - gammaln(alpha)).sum()
    total += (gammaln(alpha * len(topics)) - gammaln(gamma.sum(axis=1))).sum()
    for bag, theta in zip(bags, np.exp(log_theta), strict=True):
        words, counts = np.array(bag).T
        total += counts @ np.log(theta @ topics[:, words])
    return float(total)


def main() -> None:
    model = np.load(sys.argv[1])
    topics, alpha = model["topics"], float(model["alpha"])
    columns = {word: column for column, word in enumerate(model["words"].tolist())}
    known = ([columns[w] for w in words if w in columns] for words in token_lists(sys.argv[2]))
    bags = [list(Counter(words).items()) for words in known if words]
    gamma = infer(topics, alpha, bags)
    if len(sys.argv) > 3:
        print(bound(topics, alpha, bags, gamma))


main()
