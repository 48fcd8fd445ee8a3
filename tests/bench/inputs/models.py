"""Large dense models, word vectors, and the previous release to compare with."""

import os
from collections import Counter
from pathlib import Path

import numpy as np
from work import MissingError, lines, made, recipe, texts, write_lines

LARGE_TOPICS, PART_TOPICS, WORDS = 500, 100, 100_000
DIMENSIONS = 100


@recipe("large.vocab")
def commonest_words(out: Path) -> None:
    counts = Counter(word for text in texts(made("gcide.tok")) for word in text.split())
    write_lines(out, (word for word, _ in counts.most_common(WORDS)))


@recipe("large.npy", "part.npy")
def dense_matrix(out: Path) -> None:
    """Seeded sparse counts with smoothing, in single precision as gensim has them."""
    topics = LARGE_TOPICS if out.name == "large.npy" else PART_TOPICS
    weights = np.random.default_rng(1).gamma(0.05, size=(topics, WORDS)) + 0.01
    np.save(out, (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32))


@recipe("part.model")
def dense_rows(out: Path) -> None:
    words = lines(made("large.vocab"))
    write_lines(
        out,
        (
            f"{topic}\t{word}\t{weight:.17g}"
            for topic, weights in enumerate(np.load(made("part.npy")))
            for word, weight in zip(words, weights.tolist(), strict=True)
        ),
    )


@recipe("part.topics")
def dense_topics(out: Path) -> None:
    words = np.array(lines(made("large.vocab")))
    best = np.argsort(-np.load(made("part.npy")))[:, :10]
    write_lines(out, (f"{topic}\t{' '.join(words[ids])}" for topic, ids in enumerate(best)))


@recipe("gcide.vectors")
def word_vectors(out: Path) -> None:
    """Seeded numbers in word2vec's text form, for the words of the dictionary's model."""
    words = np.load(made("gcide.npz"))["words"].tolist()
    vectors = np.random.default_rng(2).normal(0.1, 1, (len(words), DIMENSIONS))
    rows = (" ".join([w, *(f"{x:.5f}" for x in v)]) for w, v in zip(words, vectors, strict=True))
    write_lines(out, [f"{len(words)} {DIMENSIONS}", *rows])


@recipe("release")
def previous_release(out: Path) -> None:
    folder = Path(os.environ.get("BENCH_RELEASE", "absent")).resolve()
    if not (folder / "topic-report").exists():
        raise MissingError("no tools of release 0.1.0 in BENCH_RELEASE")
    out.symlink_to(folder)
