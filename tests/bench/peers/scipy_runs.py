"""Runs compared by SciPy: align A B, summary FILE, or pairs A B MATCHING by the rbo package."""

import sys
from itertools import combinations

import numpy as np
from scipy import optimize, sparse, stats

from peers import records, timed_call, token_lists

P, DEPTH = 0.9, 10
DEPTHS = np.arange(1, DEPTH + 1)
# What a word adds to RBO if both lists have it from this depth on.
WEIGHTS = ((1 - P) / P * P**DEPTHS / DEPTHS)[::-1].cumsum()[::-1] + P**DEPTH / DEPTH


def numbered(topics: list[list[str]], ids: dict[str, int]) -> np.ndarray:
    return np.array([[ids.setdefault(word, len(ids)) for word in topic] for topic in topics])


def rbo_matrix(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """One sparse product, over pairs of a word and its depth in b."""
    width = DEPTH * (max(a.max(), b.max()) + 1)
    depths = np.arange(DEPTH)

    def matrix(values: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
        starts = np.arange(len(columns) + 1) * columns[0].size
        data = np.broadcast_to(values, columns.shape).ravel()
        return sparse.csr_array((data, columns.ravel(), starts), (len(columns), width))

    left = matrix(WEIGHTS[np.maximum.outer(depths, depths)], a[:, :, None] * DEPTH + depths)
    return (left @ matrix(np.ones(1), b * DEPTH + depths).T).toarray()


def matched(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    matrix = rbo_matrix(a, b)
    return matrix[optimize.linear_sum_assignment(matrix, maximize=True)]


def align(first: str, second: str) -> None:
    ids: dict[str, int] = {}
    a, b = numbered(token_lists(first), ids), numbered(token_lists(second), ids)
    with timed_call():
        total = matched(a, b).sum()
    print(total)


def pairs(first: str, second: str, matching: str) -> None:
    from rbo import RankingSimilarity

    a, b = token_lists(first), token_lists(second)
    for labels, _ in records(matching):
        i, j, _ = labels.split("\t")
        print(RankingSimilarity(a[int(i)], b[int(j)]).rbo_ext(P))


def summary(path: str) -> None:
    """For each model: the mean, irbo, stability, sd and p."""
    models: dict[str, dict[str, list[tuple[float, list[str]]]]] = {}
    for labels, words in list(records(path))[1:]:
        model, seed, _, score = labels.split("\t")
        models.setdefault(model, {}).setdefault(seed, []).append((float(score), words.split()))
    ids: dict[str, int] = {}
    with timed_call():
        means = [[np.mean([t[0] for t in run]) for run in m.values()] for m in models.values()]
        best = max(means, key=np.mean)
        raw = [stats.ttest_ind(own, best, equal_var=False).pvalue for own in means]
        rising = sorted(p for p, own in zip(raw, means, strict=True) if own is not best)
        holm = np.maximum.accumulate(np.array(rising) * np.arange(len(rising), 0, -1)).clip(max=1)
        for runs, own, p in zip(models.values(), means, raw, strict=True):
            lists = [numbered([t[1] for t in run], ids) for run in runs.values()]
            within = [rbo_matrix(x, x)[np.triu_indices(len(x), 1)].mean() for x in lists]
            stability = np.mean([matched(a, b).mean() for a, b in combinations(lists, 2)])
            adjusted = [] if own is best else [holm[rising.index(p)]]
            print(np.mean(own), 1 - np.mean(within), stability, np.std(own, ddof=1), *adjusted)


if sys.argv[1] == "align":
    align(*sys.argv[2:])
elif sys.argv[1] == "pairs":
    pairs(*sys.argv[2:])
else:
    summary(*sys.argv[2:])
