"""Variational inference with the topics fixed: gensim|sklearn MODEL DOCUMENTS [bound].

Both libraries' own bounds include a term for the topics' prior. So they are timed on inference
alone, and `bound` works out the documents' bound from the mixtures that they infer.
"""

import sys
from collections import Counter
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import digamma, gammaln

from peers import token_lists

Matrix: TypeAlias = NDArray[np.float64]
Bags = list[list[tuple[int, int]]]


def by_gensim(topics: Matrix, alpha: float, bags: Bags) -> Matrix:
    from gensim.models import LdaModel

    model = LdaModel(num_topics=len(topics), id2word={0: ""}, alpha=alpha, random_state=1)
    model.expElogbeta = np.asfortranarray(topics, dtype=model.dtype)
    return np.asarray(model.inference(bags)[0], dtype=np.float64)


def by_sklearn(topics: Matrix, alpha: float, bags: Bags) -> Matrix:
    from sklearn.decomposition import LatentDirichletAllocation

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
    model = np.load(sys.argv[2])
    topics, alpha = model["topics"], float(model["alpha"])
    columns = {word: column for column, word in enumerate(model["words"].tolist())}
    known = ([columns[w] for w in words if w in columns] for words in token_lists(sys.argv[3]))
    bags = [list(Counter(words).items()) for words in known if words]
    gamma = {"gensim": by_gensim, "sklearn": by_sklearn}[sys.argv[1]](topics, alpha, bags)
    if len(sys.argv) > 4:
        print(bound(topics, alpha, bags, gamma))


main()
