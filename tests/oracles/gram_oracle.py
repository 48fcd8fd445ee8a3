"""The lexical generators by their definitions, one pair of strings at a time."""

import functools
import itertools
import math
from collections import Counter
from fractions import Fraction


def ngrams(text, length=3, pad=False):
    marks = [None] * (length - 1) if pad else []
    symbols = [*marks, *text, *marks]
    starts = range(len(symbols) - length + 1)
    return Counter(tuple(symbols[at : at + length]) for at in starts) or Counter([tuple(text)])


def skip_grams(text, shapes=((2, 1), (3, 1))):
    grams = Counter(
        (text[at], *rest)
        for length, skips in shapes
        for at in range(len(text))
        for rest in itertools.combinations(text[at + 1 : at + length + skips], length - 1)
    )
    return grams or Counter([tuple(text)])


@functools.cache
def exact_score(measure, shared, ours, theirs):
    """A fraction that orders and ties as the score does: for the cosine, its square."""
    return {
        "cosine": Fraction(shared * shared, ours * theirs),
        "dice": Fraction(2 * shared, ours + theirs),
        "jaccard": Fraction(shared, ours + theirs - shared),
        "overlap": Fraction(shared, min(ours, theirs)),
        "shared": Fraction(shared),
    }[measure]


class Oracle:
    def __init__(self, names, cut):
        self.names = sorted(set(names), key=lambda name: (len(name), name.encode()))
        self.cut = cut
        self.grams = [cut(name) for name in self.names]

    def sharing(self, query):
        for name, grams in zip(self.names, self.grams, strict=True):
            if common := query.keys() & grams.keys():
                yield name, grams, common

    @functools.cached_property
    def idf(self):
        holders = Counter(gram for grams in self.grams for gram in grams)
        total = len(self.names)
        return {gram: math.log((1 + total) / (1 + count)) + 1 for gram, count in holders.items()}

    def norm(self, grams):
        return math.hypot(*(count * self.idf.get(gram, 0) for gram, count in grams.items()))

    def tfidf(self, query):
        for name, grams, common in self.sharing(query):
            dot = math.fsum(query[gram] * grams[gram] * self.idf[gram] ** 2 for gram in common)
            yield name, round(dot / self.norm(query) / self.norm(grams), 12)

    def counted(self, query, measure):
        for name, grams, common in self.sharing(query):
            shared = sum(min(query[gram], grams[gram]) for gram in common)
            yield name, exact_score(measure, shared, query.total(), grams.total())

    def rank(self, mention, measure):
        """Every candidate as (name, exact score), best first. The sort keeps ties in order."""
        query = self.cut(mention)
        scored = self.tfidf(query) if measure == "tfidf" else self.counted(query, measure)
        return sorted(scored, key=lambda hit: -float(hit[1]))


def cut_off(ranked, measure, k=None, least="0"):
    """The hits that -k and --min keep, as (name, score)."""
    power = 2 if measure == "cosine" else 1
    bar = float(least) if measure == "tfidf" else Fraction(least) ** power
    kept = itertools.takewhile(lambda hit: hit[1] >= bar, ranked[:k])
    return [(name, float(score) ** (1 / power)) for name, score in kept]
