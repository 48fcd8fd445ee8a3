"""Plain, slow definitions of the measures that compare runs and labels."""

import functools
import itertools
import math
import statistics
from collections import Counter


def first_words(words, n=10):
    return list(dict.fromkeys(words))[:n]


def rbo(a, b, p=0.9):
    n = max(len(a), len(b))
    agreement = [len(set(a[:d]) & set(b[:d])) / d for d in range(1, n + 1)]
    if not n:
        return 0
    return (1 - p) / p * sum(p**d * x for d, x in enumerate(agreement, 1)) + p**n * agreement[-1]


def best_total(first, second):
    """Tries every matching, row by row, remembering the best for each set of columns used."""
    first, second = sorted([first, second], key=len)
    weights = [[rbo(a, b) for b in second] for a in first]

    @functools.cache
    def best(row, used):
        if row == len(first):
            return 0
        free = (j for j in range(len(second)) if not used >> j & 1)
        return max(weights[row][j] + best(row + 1, used | 1 << j) for j in free)

    return best(0, 0)


def stability(runs):
    pairs = itertools.combinations(runs, 2)
    return statistics.mean(best_total(a, b) / min(len(a), len(b)) for a, b in pairs)


def irbo(topics):
    return 1 - statistics.mean(rbo(a, b) for a, b in itertools.combinations(topics, 2))


def diversity(topics):
    words = [word for topic in topics for word in topic]
    return len(set(words)) / len(words)


def welch(a, b):
    """With t = sqrt(df) cot x, Student's density is sin(x)^(df - 1); x = u^4 smooths it at 0."""
    errors = [statistics.variance(x) / len(x) for x in (a, b)]
    gap = abs(statistics.mean(a) - statistics.mean(b))
    if not sum(errors):
        return float(not gap)
    df = sum(errors) ** 2 / (errors[0] ** 2 / (len(a) - 1) + errors[1] ** 2 / (len(b) - 1))

    def area(angle, steps=400):
        step = angle**0.25 / steps
        ys = [math.sin((i * step) ** 4) ** (df - 1) * (i * step) ** 3 for i in range(1, steps + 1)]
        return step * (4 * sum(ys[0::2]) + 2 * sum(ys[1::2]) - ys[-1])

    return area(math.atan2(math.sqrt(df * sum(errors)), gap)) / area(math.pi / 2)


def holm(ps):
    rising = sorted(ps)
    return [min(1, max(q * (len(ps) - i) for i, q in enumerate(rising) if q <= p)) for p in ps]


def label_match(pairs):
    n, cells = len(pairs), Counter(pairs)
    classes, clusters = (Counter(side) for side in zip(*pairs, strict=True))
    purity = sum(max(cells[a, b] for a in classes) for b in clusters) / n
    inverse = sum(max(cells[a, b] for b in clusters) for a in classes) / n
    information = sum(
        c / n * math.log(n * c / classes[a] / clusters[b]) for (a, b), c in cells.items()
    )
    entropies = -sum(c / n * math.log(c / n) for c in [*classes.values(), *clusters.values()])
    same = Counter((x[0] == y[0], x[1] == y[1]) for x, y in itertools.combinations(pairs, 2))
    both, neither, one, other = same[1, 1], same[0, 0], same[1, 0], same[0, 1]
    spread = (both + one) * (one + neither) + (both + other) * (other + neither)
    ari = 2 * (both * neither - one * other) / spread if one or other else 1
    return [n, purity, inverse, 2 * information / entropies if entropies else 1, ari]
