"""Several runs of topic models, and documents with a class and a cluster."""

import random
from pathlib import Path

from work import lines, made, recipe, write_lines


def ranked_words() -> list[list[str]]:
    """The best hundred words of each topic of the dictionary's model."""
    topics: dict[str, list[str]] = {}
    for topic, word, _ in (line.split("\t") for line in lines(made("gcide.model"))):
        if word:
            topics.setdefault(topic, []).append(word)
    return [words[:100] for words in topics.values()]


def retrained(words: list[str], rng: random.Random) -> str:
    """Ten words as another seed might rank them: the better a word, the likelier to stay."""
    order = sorted(range(len(words)), key=lambda rank: (rank + 5) * rng.lognormvariate(0, 0.7))
    return " ".join(words[rank] for rank in order[:10])


@recipe("run-a.topics", "run-b.topics", "common-a.topics", "common-b.topics")
def thousand_topics(out: Path) -> None:
    """In the common ones, stop words make every pair of topics overlap."""
    rng, topics = random.Random(out.name), ranked_words()
    stop = "the of and to in".split() if out.name.startswith("common") else []
    drawn = (retrained(stop + rng.choice(topics), rng) for _ in range(1000))
    write_lines(out, (f"{number}\t{words}" for number, words in enumerate(drawn)))


@recipe("runs.scores")
def scored_runs(out: Path) -> None:
    """Three models, each with 20 runs of 100 topics."""
    rng, topics = random.Random(1), ranked_words()
    rows = (
        f"m{model}\t{seed}\t{number}\t{rng.gauss(model / 200, 0.1)}\t{retrained(words, rng)}"
        for model in range(3)
        for seed in range(20)
        for number, words in enumerate(rng.sample(topics, len(topics)))
    )
    write_lines(out, ["model\tseed\ttopic\tc_npmi\twords", *rows])


@recipe("1.runs", "20.runs")
def folder_of_runs(out: Path) -> None:
    out.mkdir()
    rng, topics = random.Random(2), ranked_words()
    for seed in range(int(out.stem)):
        rows = (f"{number}\t{retrained(words, rng)}" for number, words in enumerate(topics))
        write_lines(out / f"lda-seed{seed}.tsv", rows)


@recipe("clusters.tsv")
def clustered_documents(out: Path) -> None:
    rng = random.Random(1)
    classes = (rng.randrange(20) for _ in range(2_000_000))
    write_lines(out, (f"class{c}\t{(5 * c + int(rng.expovariate(0.1))) % 100}" for c in classes))
