"""Counts and coherence scores the plain, slow way: every window is built and looked at."""

import math
import statistics
from collections import Counter
from collections.abc import Iterator
from itertools import combinations

EPSILON = 1e-12
Key = tuple[str, str]
Place = tuple[int, int, str]


def places(tokens: list[str], words: set[str] | None) -> list[Place]:
    """The first and last token of each occurrence. With no words, every token is one."""
    found = [(i, i, token) for i, token in enumerate(tokens) if words is None or token in words]
    for word in words or ():
        parts = word.split("_")
        if len(parts) > 1 and all(parts):
            starts = (i for i in range(len(tokens)) if tokens[i : i + len(parts)] == parts)
            found += [(i, i + len(parts) - 1, word) for i in starts]
    return found


def windows(text: str, window: str, words: set[str] | None) -> Iterator[set[str]]:
    tokens = [token for token in text.split(" ") if token]
    gensim = window.startswith("gensim:")
    if not tokens and not gensim:
        return
    width = len(tokens) if window == "doc" else min(len(tokens), int(window.split(":")[-1]))
    starting: list[list[Place]] = [[] for _ in tokens]
    for place in places(tokens, words):
        starting[place[0]].append(place)
    held: set[str] = set()
    for start in range(len(tokens) - width + 1):
        end = start + width
        inside = [place for at in starting[start:end] for place in at if place[1] < end]
        if gensim and start:
            held = held - {word for first, last, word in starting[start - 1] if last < end - 1}
            held = held | {word for _, last, word in inside if last == end - 1}
        else:
            held = {word for _, _, word in inside}
        yield held


def count(texts: list[str], window: str, topics: list[list[str]] | None) -> Counter[Key]:
    """Keyed by the two middle fields of the counts stream."""
    counts: Counter[Key] = Counter()
    words = None if topics is None else {word for topic in topics for word in topic}
    total = ("", "all" if topics is None else "")
    for text in texts:
        for held in windows(text, window, words):
            counts.update([total, *((word, "") for word in held), *combinations(sorted(held), 2)])
    asked = set(counts) if topics is None else {(word, "") for word in words or ()}
    asked |= {pair for topic in topics or () for pair in combinations(sorted(set(topic)), 2)}
    return Counter({key: counts[key] for key in asked | {total}})


def stream(texts: list[str], names: list[str], topics: list[list[str]] | None) -> str:
    body, totals = "", ""
    for window in names:
        counts = count(texts, window, topics)
        total, *keys = sorted(counts, key=lambda key: (key[0] != "", key[1] != "", key))
        body += "".join(f"{window}\t{a}\t{b}\t{counts[a, b]}\n" for a, b in keys)
        totals += f"{window}\t\t{total[1]}\t{counts[total]}\n"
    return body + totals


def pair_score(measure: str, counts: Counter[Key], a: str, b: str, smooth: float = 0) -> float:
    total = counts["", ""] + counts["", "all"]
    both = counts[a, ""] if a == b else counts[min(a, b), max(a, b)] + smooth
    p_a, p_b, p_both = counts[a, ""] / total, counts[b, ""] / total, both / total
    pmi = math.log((p_both + EPSILON) / (p_a * p_b))
    if measure == "umass":
        return math.log((both + 1) / counts[a, ""])
    if measure == "u_mass":
        return math.log((p_both + EPSILON) / p_a)
    if measure == "pmi":
        return math.log(p_both / (p_a * p_b)) if both else -math.inf
    if measure == "unmet":
        return float(both == 0)
    if measure == "c_p":
        x, y = p_both / p_a, (p_b - p_both) / (1 - p_a) if p_a < 1 else 0
        return (x - y) / (x + y) if x + y else 0
    if measure == "c_uci":
        return pmi
    return 1 if both >= total else pmi / -math.log(p_both + EPSILON)


def score(measure: str, counts: Counter[Key], words: list[str], smooth: float = 0) -> float:
    if measure == "c_v":
        vectors = [[pair_score(measure, counts, a, b, smooth) for b in words] for a in words]
        whole = [sum(column) for column in zip(*vectors, strict=True)]
        return statistics.fmean(
            sum(x * y for x, y in zip(vector, whole, strict=True))
            / (math.hypot(*vector) * math.hypot(*whole))
            for vector in vectors
        )
    terms = [pair_score(measure, counts, a, b, smooth) for a, b in combinations(words, 2)]
    if measure == "pmi":
        return statistics.median(terms)
    return sum(terms) if measure == "umass" else statistics.fmean(terms)
